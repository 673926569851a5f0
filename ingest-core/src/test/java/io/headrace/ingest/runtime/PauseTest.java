package io.headrace.ingest.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.Partition;
import io.headrace.ingest.testing.ScriptedTask;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class PauseTest extends Fixture {
    private final AtomicLong nanos = new AtomicLong();

    private JobContext startWith(ScriptedTask.Script script) {
        CompletableFuture<JobContext> context = new CompletableFuture<>();
        worker.start(
                new ScriptedTask(clock, nanos::get, jobs -> {
                    context.complete(jobs.context());
                    script.setUp(jobs);
                }),
                settings);
        return context.join();
    }

    private void leaveUnpolled(Duration time) {
        nanos.addAndGet(time.toNanos());
    }

    @Test
    void waitsLastUntilTheWorkerPollsAgain() {
        JobContext context = startWith(jobs -> {});
        leaveUnpolled(Duration.ofSeconds(4));

        List<Thread> waiting = List.of(blocked(context::awaitRunning), blocked(() -> context.pause(Duration.ZERO)));

        worker.pumpUntil(() -> waiting.stream().noneMatch(Thread::isAlive));
    }

    @Test
    void noKindOfJobBeginsWhilePaused() {
        Set<String> begun = ConcurrentHashMap.newKeySet();
        settings.put("name", "paused");
        startWith(jobs -> {
            jobs.repeat("step", Duration.ofHours(1), () -> begun.add("step"));
            jobs.streaming(Partition.named("stream"), (request, context) -> begun.add("stream"));
            jobs.batch(Partition.named("batch"), (request, context) -> begun.add("batch"))
                    .atEveryStart();
            jobs.trigger("function", () -> {
                begun.add("function");
                return Optional.empty();
            });
            leaveUnpolled(Duration.ofMinutes(1));
        });

        patiently()
                .until(() -> Thread.getAllStackTraces().keySet().stream()
                        .anyMatch(thread -> thread.getName().equals("headrace-paused-0-dispatcher")
                                && thread.getState() == Thread.State.TIMED_WAITING));
        assertThat(begun).isEmpty();
        worker.pumpUntil(() -> begun.size() == 4);
    }

    @Test
    void theRunningClockLeavesPausesOut() throws InterruptedException {
        JobContext context = startWith(jobs -> {});
        Instant start = context.runningClock().instant();

        leaveUnpolled(Duration.ofDays(2));
        worker.pump();
        leaveUnpolled(Duration.ofSeconds(1));

        assertThat(context.runningClock().instant()).isEqualTo(start.plusSeconds(4));
        assertThat(context.steadyClock().instant())
                .isEqualTo(start.plus(Duration.ofDays(2)).plusSeconds(1));
    }
}
