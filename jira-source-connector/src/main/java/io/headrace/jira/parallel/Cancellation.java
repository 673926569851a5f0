package io.headrace.jira.parallel;

import java.util.concurrent.CancellationException;

/** Lets an interruption travel through callbacks, as the {@link CancellationException} that ends a stopped job. */
public final class Cancellation {
    private Cancellation() {}

    @FunctionalInterface
    public interface Wait {
        void run() throws InterruptedException;
    }

    public static void during(Wait wait) {
        try {
            wait.run();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The task is stopping");
        }
    }
}
