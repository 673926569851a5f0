package io.headrace.sandbox.quickstart;

import io.headrace.sandbox.jethro.SampleWarehouse;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "jethro", description = "Imports a sample table from a stand-in for Jethro.")
final class JethroCommand implements Callable<Integer> {
    private static final int ROWS = 200_000;

    @Mixin
    private TourOptions options = new TourOptions();

    @Override
    public Integer call() throws IOException {
        try (SampleWarehouse warehouse = SampleWarehouse.start(ROWS)) {
            Map<String, String> config = options.config("jethro-import.json", warehouse::pointHere);
            String stream = config.getOrDefault("reference.name", "");
            Source source = new Source(
                    "jethro", "the stand-in's table sales", config, stream, ROWS, "{\"trigger.id\": \"again\"}");
            new Tour(source, options).run(samples -> {});
        }
        return 0;
    }
}
