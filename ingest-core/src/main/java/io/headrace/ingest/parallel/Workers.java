package io.headrace.ingest.parallel;

import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Runs a bounded number of steps at once. A step must not wait for another of the same workers. */
public final class Workers {
    private final Executor threads;
    private final int width;
    private final Semaphore free;

    public Workers(Executor threads, int width) {
        this.threads = threads;
        this.width = width;
        this.free = new Semaphore(width);
    }

    /** As many workers again, for steps that wait for these. */
    public Workers supervisors() {
        return new Workers(threads, width);
    }

    public Group newGroup() {
        return new Group();
    }

    /** Runs the steps and returns when all are done. */
    public void runAll(Iterable<Runnable> steps) {
        Group group = newGroup();
        steps.forEach(group::start);
        group.await();
    }

    /**
     * Steps that are waited for together. Once one fails no other is started, and starting or waiting throws what it
     * threw. That happens only when the running ones have ended, so that none goes on working beside a retry.
     */
    public final class Group {
        private int running;
        private @Nullable Throwable failure;

        private Group() {}

        /** Blocks while every worker is busy. */
        public void start(Runnable step) {
            Cancellation.during(free::acquire);
            synchronized (this) {
                if (hasFailed()) {
                    free.release();
                    await();
                }
                running++;
            }
            threads.execute(() -> run(step));
        }

        /** Lets a long step end early. */
        public synchronized boolean hasFailed() {
            return failure != null;
        }

        public synchronized void await() {
            while (running > 0) {
                Cancellation.during(this::wait);
            }
            rethrowFailure();
        }

        private void run(Runnable step) {
            Throwable thrown = null;
            try {
                step.run();
            } catch (RuntimeException | Error e) {
                thrown = e;
            }
            synchronized (this) {
                running--;
                failure = failure == null ? thrown : failure;
                notifyAll();
            }
            free.release();
        }

        private synchronized void rethrowFailure() {
            if (failure instanceof Error error) {
                throw error;
            }
            if (failure instanceof RuntimeException exception) {
                throw exception;
            }
        }
    }
}
