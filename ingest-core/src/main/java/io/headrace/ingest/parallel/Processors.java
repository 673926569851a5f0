package io.headrace.ingest.parallel;

import java.util.concurrent.Semaphore;

/**
 * Lets a batch be converted only when a processor is free for it. Batches that share one all end late, and meanwhile
 * the garbage collector copies their rows again and again. Thread-safe.
 */
public final class Processors {
    private final Permits free = new Permits();

    /** For a batch that is still text, and so can wait cheaply. */
    public void inTurn(Runnable work) {
        Cancellation.during(free::acquire);
        try {
            work.run();
        } finally {
            free.release();
        }
    }

    /** For a batch that is parsed already. It never waits, since it frees memory, but holds back the others. */
    public void atOnce(Runnable work) {
        free.takeAtOnce();
        try {
            work.run();
        } finally {
            free.release();
        }
    }

    private static final class Permits extends Semaphore {
        private static final long serialVersionUID = 1;

        Permits() {
            super(Runtime.getRuntime().availableProcessors(), true);
        }

        void takeAtOnce() {
            reducePermits(1);
        }
    }
}
