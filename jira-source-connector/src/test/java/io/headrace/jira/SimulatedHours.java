package io.headrace.jira;

import io.headrace.ingest.parallel.Cancellation;
import io.headrace.jira.client.SiteClock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;

/**
 * Runs repeating jobs side by side in simulated time. Each has a thread, and only one runs at once: a job that sleeps
 * lets the others have their turns until it is due again.
 */
final class SimulatedHours implements AutoCloseable {
    private final SiteClock clock;
    private final Map<Thread, Job> jobs = new LinkedHashMap<>();
    private final Semaphore yielded = new Semaphore(0);
    private volatile Throwable failure;

    private static final class Job {
        final Semaphore turn = new Semaphore(0);
        Instant due;
    }

    SimulatedHours(SiteClock clock) {
        this.clock = clock;
        clock.onSleep = this::sleep;
    }

    void every(Duration interval, Runnable step) {
        Job job = new Job();
        job.due = clock.instant();
        Thread thread = new Thread(() -> {
            try {
                job.turn.acquire();
                while (true) {
                    step.run();
                    sleep(interval);
                }
            } catch (InterruptedException | RuntimeException | Error end) {
                failure = end;
                yielded.release();
            }
        });
        jobs.put(thread, job);
        thread.start();
    }

    void pass(Duration time) {
        Instant end = clock.instant().plus(time);
        while (true) {
            Job next = Collections.min(jobs.values(), Comparator.comparing(job -> job.due));
            if (!next.due.isBefore(end)) {
                advanceTo(end);
                return;
            }
            advanceTo(next.due);
            next.turn.release();
            yielded.acquireUninterruptibly();
            if (failure != null) {
                throw new AssertionError("A job failed", failure);
            }
        }
    }

    private void advanceTo(Instant time) {
        if (time.isAfter(clock.instant())) {
            clock.advance(Duration.between(clock.instant(), time));
        }
    }

    private void sleep(Duration time) {
        Job job = jobs.get(Thread.currentThread());
        job.due = clock.instant().plus(time);
        yielded.release();
        Cancellation.during(job.turn::acquire);
    }

    @Override
    public void close() {
        for (Thread thread : jobs.keySet()) {
            thread.interrupt();
            Cancellation.during(thread::join);
        }
    }
}
