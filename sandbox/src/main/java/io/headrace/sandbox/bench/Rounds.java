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

    private static final int MEASURED = 3;

    private final Map<String, DoubleSupplier> contestants = new LinkedHashMap<>();
    private final Map<String, List<Double>> results = new LinkedHashMap<>();

    public Rounds add(String name, DoubleSupplier load) {
        contestants.put(name, load);
        results.put(name, new ArrayList<>());
        return this;
    }

    public Rounds run(int warming) {
        for (int round = 0; round < warming + MEASURED; round++) {
            contestants.forEach((name, load) -> resultsOf(name).add(load.getAsDouble()));
        }
        return this;
    }

    public double median(String name) {
        return measured(name).get(MEASURED / 2);
    }

    /** Prints every median, with the first round's result and the range of the measured ones. */
    public Rounds report(Report report, String unit) {
        results.forEach((name, all) -> report.figure(
                name,
                median(name),
                unit,
                "%s to %s; first round %s"
                        .formatted(
                                Report.number(measured(name).get(0)),
                                Report.number(measured(name).get(MEASURED - 1)),
                                Report.number(all.get(0)))));
        return this;
    }

    /** The last rounds' results, from the lowest. */
    private List<Double> measured(String name) {
        List<Double> all = resultsOf(name);
        return all.subList(all.size() - MEASURED, all.size()).stream().sorted().toList();
    }

    private List<Double> resultsOf(String name) {
        return Objects.requireNonNull(results.get(name), name);
    }
}
