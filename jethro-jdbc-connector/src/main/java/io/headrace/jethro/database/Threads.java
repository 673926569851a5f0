package io.headrace.jethro.database;

import io.headrace.ingest.JobContext;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.Executor;

/**
 * What a {@link Database} needs to put time limits on a driver.
 *
 * @param executor runs logins and watchdogs, each at once
 * @param steadyClock measures how long a statement takes
 */
public record Threads(Executor executor, InstantSource steadyClock) {
    public static Threads of(JobContext context) {
        return new Threads(context.executor("jdbc"), context.steadyClock());
    }

    /** For validation, where no task runs that could own them. Each thread ends with its login or statement. */
    public static Threads withoutTask() {
        Executor threadPerStep = step -> {
            var thread = new Thread(step, "headrace-validation-jdbc");
            thread.setDaemon(true);
            thread.start();
        };
        return new Threads(threadPerStep, () -> Instant.EPOCH.plusNanos(System.nanoTime()));
    }
}
