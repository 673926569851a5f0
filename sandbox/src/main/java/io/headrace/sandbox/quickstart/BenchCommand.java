package io.headrace.sandbox.quickstart;

import io.headrace.sandbox.bench.Bench;
import io.headrace.sandbox.bench.BenchOptions;
import io.headrace.sandbox.bench.Benchmark;
import io.headrace.sandbox.bench.jdbc.JdbcBenchmarks;
import io.headrace.sandbox.bench.jira.JiraBenchmarks;
import io.headrace.sandbox.cluster.Project;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bench",
        description = "Measures the archive in a real worker, beside baselines. Fails if any output is incomplete.")
final class BenchCommand implements Callable<Integer> {
    private static final List<Benchmark> ALL = Stream.of(JiraBenchmarks.all(), JdbcBenchmarks.all())
            .flatMap(List::stream)
            .toList();

    @Parameters(paramLabel = "NAME", description = "Benchmarks to run, by the start of their names. Default: all.")
    private List<String> names = List.of("");

    @Option(names = "--list", description = "Lists the benchmarks and runs none.")
    private boolean list;

    @Mixin
    private BenchOptions options = new BenchOptions();

    @Override
    public Integer call() throws IOException {
        List<Benchmark> chosen = names.stream()
                .flatMap(name -> startingWith(name).stream())
                .distinct()
                .toList();
        if (list) {
            chosen.forEach(benchmark -> System.out.printf("%-20s %s%n", benchmark.name(), benchmark.description()));
            return 0;
        }
        return Bench.run(chosen, options, Project.newRunDirectory("bench"), System.out) ? 0 : 1;
    }

    private static List<Benchmark> startingWith(String name) {
        List<Benchmark> found = ALL.stream()
                .filter(benchmark -> benchmark.name().startsWith(name))
                .toList();
        if (found.isEmpty()) {
            throw new IllegalArgumentException("No benchmark is called " + name + ". See ./quickstart bench --list.");
        }
        return found;
    }
}
