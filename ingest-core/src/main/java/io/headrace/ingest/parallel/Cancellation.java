package io.headrace.ingest.parallel;

import java.util.concurrent.CancellationException;

/** Lets an interruption travel through callbacks, as the {@link CancellationException} that ends a stopped job. */
public final class Cancellation {
    private Cancellation() {}

    @FunctionalInterface
    public interface Wait {
        void run() throws InterruptedException;
    }

    @FunctionalInterface
    public interface Answer<T> {
        T get() throws InterruptedException;
    }

    public static void during(Wait wait) {
        awaiting(() -> {
            wait.run();
            return true;
        });
    }

    public static <T> T awaiting(Answer<T> answer) {
        try {
            return answer.get();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The task is stopping");
        }
    }
}
