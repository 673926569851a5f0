package io.headrace.jira.client;

import io.headrace.ingest.testing.ManualClock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;

/** One time for a simulated site and its clients. It moves when told to, and by the length of every sleep. */
public final class SiteClock extends ManualClock implements Timing {
    public static final Instant START = Instant.parse("2026-03-02T09:00:00Z");

    public Consumer<Duration> onSleep = this::advance;

    public SiteClock() {
        super(START.toString());
    }

    public Duration elapsed() {
        return Duration.between(START, instant());
    }

    @Override
    public long nanoTime() {
        return elapsed().toNanos();
    }

    @Override
    public void sleep(Duration duration, CountDownLatch cancelled) {
        onSleep.accept(duration);
    }
}
