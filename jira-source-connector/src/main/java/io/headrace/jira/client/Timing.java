package io.headrace.jira.client;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Measures and passes time. It has no date, so a worker's wrong or jumping clock does not matter. */
public interface Timing {
    Timing SYSTEM = new Timing() {
        @Override
        public long nanoTime() {
            return System.nanoTime();
        }

        @Override
        public void sleep(Duration duration, CountDownLatch cancelled) throws InterruptedException {
            cancelled.await(duration.toNanos(), TimeUnit.NANOSECONDS);
        }
    };

    long nanoTime();

    /** Returns when the time has passed or the latch has opened. */
    void sleep(Duration duration, CountDownLatch cancelled) throws InterruptedException;
}
