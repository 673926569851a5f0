package io.headrace.ingest.metrics;

import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.BiConsumer;
import java.util.function.DoubleSupplier;

/** The current values of one task's metrics. Safe for any thread. A tag is the name of a stream, split or the like. */
public final class Metrics {
    private final Clock clock;
    private final BiConsumer<Series, DoubleSupplier> publisher;
    private final Map<Series, Cell> cells = new ConcurrentHashMap<>();

    /** Metrics that are published nowhere, for validation and tests. */
    public Metrics(Clock clock) {
        this(clock, (series, value) -> {});
    }

    Metrics(Clock clock, BiConsumer<Series, DoubleSupplier> publisher) {
        this.clock = clock;
        this.publisher = publisher;
    }

    public void add(Metric metric, double amount) {
        add(metric, "", amount);
    }

    public void add(Metric metric, String tag, double amount) {
        cell(metric, tag).add(amount);
    }

    /** Adds to a metric that counts seconds. */
    public void add(Metric metric, Duration time) {
        add(metric, time.toNanos() / 1e9);
    }

    public void set(Metric metric, double value) {
        set(metric, "", value);
    }

    public void set(Metric metric, String tag, double value) {
        cell(metric, tag).follow(() -> value);
    }

    /** Computes a gauge whenever it is read, on the reader's thread. */
    public void gauge(Metric metric, DoubleSupplier value) {
        cell(metric, "").follow(value);
    }

    /** Makes an age count from now. */
    public void mark(Metric age) {
        mark(age, "");
    }

    public void mark(Metric age, String tag) {
        long marked = clock.millis();
        cell(age, tag).follow(() -> (clock.millis() - marked) / 1000.0);
    }

    public void phase(Phase phase) {
        set(Metric.PHASE, phase.code());
    }

    /** The current value; zero if it was never set. */
    public double value(Metric metric) {
        return value(metric, "");
    }

    public double value(Metric metric, String tag) {
        Cell cell = cells.get(new Series(metric, tag));
        return cell == null ? 0 : cell.value();
    }

    boolean isSet(Metric metric) {
        return cells.containsKey(new Series(metric, ""));
    }

    private Cell cell(Metric metric, String tag) {
        Series series = new Series(metric, tag);
        Cell known = cells.get(series);
        if (known != null) {
            return known;
        }
        Cell fresh = new Cell();
        Cell raced = cells.putIfAbsent(series, fresh);
        if (raced != null) {
            return raced;
        }
        publisher.accept(series, fresh::value);
        return fresh;
    }

    private static final class Cell {
        private final DoubleAdder added = new DoubleAdder();
        private volatile DoubleSupplier base = () -> 0;

        void add(double amount) {
            added.add(amount);
        }

        void follow(DoubleSupplier value) {
            base = value;
            added.reset();
        }

        double value() {
            return base.getAsDouble() + added.sum();
        }
    }
}
