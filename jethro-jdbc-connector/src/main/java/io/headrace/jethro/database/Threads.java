package io.headrace.jethro.database;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.parallel.Cancellation;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.Executor;

/**
 * What a {@link Database} needs to put time limits on a driver.
 *
 * @param executor runs logins and watchdogs, each at once
 * @param runningClock measures how long a statement takes
 * @param awaitRunning waits while the connector is paused
 */
public record Threads(Executor executor, InstantSource runningClock, Runnable awaitRunning) {
    public static Threads of(JobContext context) {
        return new Threads(
                context.executor("jdbc"), context.runningClock(), () -> Cancellation.during(context::awaitRunning));
    }

    /** For validation, where no task runs that could own them. Each thread ends with its login or statement. */
    public static Threads withoutTask() {
        Executor threadPerStep = step -> {
            var thread = new Thread(step, "headrace-validation-jdbc");
            thread.setDaemon(true);
            thread.start();
        };
        return new Threads(threadPerStep, () -> Instant.EPOCH.plusNanos(System.nanoTime()), () -> {});
    }
}
