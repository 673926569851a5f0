package io.headrace.ingest.metrics;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.function.Consumer;

/** Estimates when a load will end from its recent pace, and logs how it is going. */
final class Progress {
    private static final Duration SAMPLE_INTERVAL = Duration.ofSeconds(1);
    private static final Duration LOG_INTERVAL = Duration.ofSeconds(30);
    private static final int SAMPLES_KEPT = 120;
    private static final long UNKNOWN = -1;

    private record Sample(Instant time, long done) {}

    private final Metrics metrics;
    private final Consumer<String> log;
    private final Deque<Sample> samples = new ArrayDeque<>();
    private Instant nextLog = Instant.MAX;

    Progress(Metrics metrics, Consumer<String> log) {
        this.metrics = metrics;
        this.log = log;
    }

    void observe(Instant now) {
        if (!metrics.isSet(Metric.ITEMS_DONE)) {
            return;
        }
        long done = (long) metrics.value(Metric.ITEMS_DONE);
        long expected = (long) metrics.value(Metric.ITEMS_EXPECTED);
        boolean totalKnown = metrics.isSet(Metric.ITEMS_EXPECTED) && expected >= 0;
        if (totalKnown && done >= expected) {
            samples.clear();
            metrics.set(Metric.TIME_LEFT_SECONDS, 0);
            return;
        }
        sample(now, done);
        Sample first = samples.getFirst();
        long millis = Duration.between(first.time(), now).toMillis();
        double pace = millis > 0 ? (done - first.done()) * 1000.0 / millis : 0;
        long secondsLeft = totalKnown && pace > 0 ? (long) Math.ceil((expected - done) / pace) : UNKNOWN;
        metrics.set(Metric.TIME_LEFT_SECONDS, (double) secondsLeft);
        if (!now.isBefore(nextLog) && (totalKnown || pace > 0)) {
            nextLog = now.plus(LOG_INTERVAL);
            log.accept(String.format(Locale.ROOT, "has read %,d", done)
                    + (totalKnown ? String.format(Locale.ROOT, " of %,d (%d%%)", expected, 100 * done / expected) : "")
                    + String.format(Locale.ROOT, " at %,.0f a second", pace)
                    + (secondsLeft == UNKNOWN ? "" : ", with about " + readable(secondsLeft) + " left"));
        }
    }

    private void sample(Instant now, long done) {
        if (samples.isEmpty() || done < samples.getLast().done()) {
            samples.clear();
            samples.add(new Sample(now, done));
            nextLog = now.plus(LOG_INTERVAL);
        } else if (!now.isBefore(samples.getLast().time().plus(SAMPLE_INTERVAL))) {
            samples.add(new Sample(now, done));
            if (samples.size() > SAMPLES_KEPT) {
                samples.removeFirst();
            }
        }
    }

    private static String readable(long seconds) {
        return Duration.ofSeconds(seconds).toString().substring(2).toLowerCase(Locale.ROOT);
    }
}
