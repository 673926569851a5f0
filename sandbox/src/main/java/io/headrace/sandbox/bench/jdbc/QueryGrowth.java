package io.headrace.sandbox.bench.jdbc;

import io.headrace.sandbox.bench.Bench;
import io.headrace.sandbox.bench.Growth;
import io.headrace.sandbox.cluster.Project;
import io.headrace.sandbox.jethro.Postgres;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** The first run of each sample, on 100,000 and on 1,000,000 rows of PostgreSQL. */
final class QueryGrowth {
    private static final List<Feature> FEATURES = List.of(
            new Feature("Import", "jethro-import.json", "id"),
            new Feature("Incremental", "jethro-incremental.json", "id"),
            new Feature("Mirror", "jethro-mirror.json", "id"),
            new Feature("Mirror with a key that holds text", "jethro-mirror.json", "id,product"));

    private QueryGrowth() {}

    static void run(Bench bench) throws IOException, SQLException {
        long few = bench.scaled(100_000);
        long many = few * Growth.FACTOR;
        Postgres postgres =
                bench.closeLater(new Postgres()).loadSample("small", few).loadSample("large", many);
        Growth growth = new Growth();
        for (Feature feature : FEATURES) {
            growth.add(feature.name, feature.input(postgres, "small", few), feature.input(postgres, "large", many));
        }
        growth.run(bench);
    }

    private record Feature(String name, String sample, String key) {
        Growth.Input input(Postgres postgres, String table, long rows) {
            Map<String, String> config = postgres.pointHere(Project.sampleConfig(sample));
            config.replaceAll((setting, value) -> value.replace("FROM sales", "FROM " + table));
            config.put("reference.name", table);
            config.put("key.columns", key);
            return new Growth.Input(config, load -> load.await(Map.of(table, rows)));
        }
    }
}
