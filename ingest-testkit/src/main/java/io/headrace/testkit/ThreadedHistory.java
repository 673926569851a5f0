package io.headrace.testkit;

import io.headrace.testkit.HistorySource.NewRow;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/**
 * A shorter {@link MirrorHistory} on real threads. The seed fixes what is done to the source and the worker, but not
 * how the threads meet it, so only what holds for every interleaving is checked: the topics come to equal the source,
 * and on an exactly-once worker no record repeats.
 */
public final class ThreadedHistory {
    private static final int STEPS = 30;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);

    private final RandomGenerator random;
    private final ThreadedWorker worker;
    private final HistorySource source;
    private final Consumer<Duration> passTime;
    private final MirrorContract contract;

    /** The tasks and the source share one clock, which {@code passTime} moves. */
    public ThreadedHistory(
            RandomGenerator random, ThreadedWorker worker, HistorySource source, Consumer<Duration> passTime) {
        this.random = random;
        this.worker = worker;
        this.source = source;
        this.passTime = passTime;
        contract = new MirrorContract(worker.broker(), source, worker.mode());
    }

    /** Plays the history, and stops the worker. An {@link AssertionError} tells which promise was broken. */
    public void check() throws InterruptedException {
        try (worker) {
            start();
            for (int step = 0; step < STEPS; step++) {
                takeStep();
            }
            catchUp();
        }
    }

    private void takeStep() throws InterruptedException {
        switch (random.nextInt(15)) {
            case 0, 1, 2, 3, 4, 5 -> source.change();
            case 6, 7, 8, 9 -> tick();
            case 10, 11 -> worker.flush();
            case 12 -> start();
            case 13 -> crash();
            default -> removeAfterCrash();
        }
        worker.deliver();
    }

    /** Kills the worker as soon as a new row is in its topic, which is before any further flush. */
    private void removeAfterCrash() throws InterruptedException {
        NewRow row = source.addRow();
        catchUp();
        crash();
        row.remove().run();
    }

    private void catchUp() throws InterruptedException {
        source.calm();
        long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
        while (!contract.differences().isEmpty() && System.nanoTime() - deadline < 0) {
            worker.flush();
            tick();
        }
        contract.check();
    }

    private void tick() throws InterruptedException {
        passTime.accept(Duration.ofMinutes(6));
        worker.deliver();
    }

    private void crash() throws InterruptedException {
        worker.crash(random);
        start();
    }

    private void start() throws InterruptedException {
        contract.interrupted();
        worker.start(1 + random.nextInt(3));
    }
}
