package io.headrace.sandbox.bench;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;

/** What the command line says about a run of benchmarks. */
public final class BenchOptions {
    @Option(names = "--scale", description = "Multiplies every size: 0.1 for a quick look. Default: 1.")
    double scale = 1;

    @Option(names = "--seed", description = "The seed of the generated data. Default: 1.")
    long seed = 1;

    @Option(
            names = "--default-worker",
            description = "Uses at-least-once workers that flush offsets every 60 s, in place of exactly-once ones.")
    boolean defaultWorker;

    @Option(names = "--jfr", paramLabel = "DIR", description = "Keeps a flight recording of each worker there.")
    @Nullable
    Path recordings;

    @ArgGroup(exclusive = false)
    @Nullable
    Peer peer;
}
