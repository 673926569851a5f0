package io.headrace.sandbox.bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleSupplier;

/**
 * Work that the processors limit, measured in a warm worker. On few cores the compiler competes with the load, and needs
 * about a minute of it. The contestants take turns, so that a change in the machine's pace touches all alike.
 */
public final class Rounds {
    private static final int WARMING = 2;
    private static final int MEASURED = 3;

    private final Map<String, DoubleSupplier> contestants = new LinkedHashMap<>();
    private final Map<String, List<Double>> results = new LinkedHashMap<>();

    public Rounds add(String name, DoubleSupplier load) {
        contestants.put(name, load);
        results.put(name, new ArrayList<>());
        return this;
    }

    public Rounds run() {
        for (int round = 0; round < WARMING + MEASURED; round++) {
            contestants.forEach((name, load) -> resultsOf(name).add(load.getAsDouble()));
        }
        return this;
    }

    public double median(String name) {
        return resultsOf(name).stream().skip(WARMING).sorted().toList().get(MEASURED / 2);
    }

    /** Prints every median, and the results of all rounds. */
    public Rounds report(Report report, String unit) {
        results.forEach((name, all) -> report.median(name, median(name), unit, all));
        return this;
    }

    private List<Double> resultsOf(String name) {
        return Objects.requireNonNull(results.get(name), name);
    }
}
