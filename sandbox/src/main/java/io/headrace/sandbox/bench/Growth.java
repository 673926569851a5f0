package io.headrace.sandbox.bench;

import io.headrace.sandbox.cluster.Worker;
import io.headrace.sandbox.cluster.WorkerMetrics;
import io.headrace.sandbox.cluster.WorkerOptions;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Loads a small input and one ten times its size with each feature, on both kinds of worker, and compares them. */
public final class Growth {
    public static final int FACTOR = 10;

    private final Map<String, Feature> features = new LinkedHashMap<>();

    /** A connector's settings, and a wait for its load that gives the seconds it took. */
    public record Input(Map<String, String> config, ToDoubleFunction<Load> seconds) {}

    private record Feature(Input small, Input large) {}

    private record Result(double seconds, double megabytes) {}

    public Growth add(String name, Input small, Input large) {
        features.put(name, new Feature(small, large));
        return this;
    }

    public void run(Bench bench) throws IOException {
        for (boolean exactlyOnce : List.of(true, false)) {
            bench.report().note(exactlyOnce ? "Exactly-once" : "At-least-once");
            try (Worker worker = bench.startWorker(new WorkerOptions().exactlyOnce(exactlyOnce));
                    WorkerMetrics metrics = new WorkerMetrics(worker)) {
                // The first load only warms the compiler.
                measure(bench, worker, metrics, features.values().iterator().next().large);
                for (Map.Entry<String, Feature> feature : features.entrySet()) {
                    Result small = measure(bench, worker, metrics, feature.getValue().small);
                    Result large = measure(bench, worker, metrics, feature.getValue().large);
                    bench.report()
                            .figure(
                                    "  " + feature.getKey(),
                                    large.seconds / small.seconds,
                                    "x",
                                    "%.1f s and %.1f s; %.0f MB and %.0f MB more live heap"
                                            .formatted(small.seconds, large.seconds, small.megabytes, large.megabytes));
                }
            }
        }
    }

    private static Result measure(Bench bench, Worker worker, WorkerMetrics metrics, Input input) throws IOException {
        long before = metrics.liveHeapBytes();
        try (Load load = bench.start(worker, input.config)) {
            double seconds = input.seconds.applyAsDouble(load);
            return new Result(seconds, (metrics.liveHeapBytes() - before) / 1e6);
        }
    }
}
