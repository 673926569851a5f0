package io.headrace.sandbox.bench;

/** A measurement that {@code ./quickstart bench <name>} runs. */
public record Benchmark(String name, String description, Body body) {
    @FunctionalInterface
    public interface Body {
        void run(Bench bench) throws Exception;
    }
}
