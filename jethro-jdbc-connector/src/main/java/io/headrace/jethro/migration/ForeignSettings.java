package io.headrace.jethro.migration;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Advice for the settings of CDAP's Jethro plugin, Confluent's and Aiven's JDBC sources, and Sqoop. */
public final class ForeignSettings {
    private static final String QUERY = "Use import.query instead";
    private static final String DRIVER_OPTIONS = "Put the driver's options in jdbc.url instead";

    private record Advice(String product, List<String> keys, String text) {}

    private static final List<Advice> ADVICE = new ArrayList<>();

    static {
        String cdap = "CDAP's plugin";
        use(cdap, "referenceName", "reference.name");
        use(cdap, "jdbcPluginName", "jdbc.driver.path");
        use(cdap, "host", "jethro.host");
        use(cdap, "port", "jethro.port");
        use(cdap, "database", "jethro.instance");
        use(cdap, "user", "jethro.username");
        use(cdap, "connectionArguments", "jdbc.url (Jethro's driver reads no arguments)");
        use(cdap, "importQuery", "import.query");
        use(cdap, "boundingQuery", "bounding.query");
        use(cdap, "numSplits", "num.splits");
        use(cdap, "schema", "aliases and casts in import.query");
        use(cdap, "runCondition", "post.run.condition");
        use(cdap + " and Sqoop", "password", "jethro.password");
        use(cdap + " and Sqoop", "splitBy", "split.by");
        use(cdap + " and Sqoop", "fetchSize", "fetch.size");
        add("other products", "query", QUERY + ", or for CDAP's actions action.command or post.run.query");

        String confluent = "Confluent's or Aiven's JDBC source";
        use(confluent, "connection.url", "jdbc.url");
        use(confluent, "connection.user", "jethro.username");
        use(confluent, "connection.password", "jethro.password");
        use(confluent, "connection.attempts connection.backoff.ms query.retry.attempts", "max.retries");
        use(confluent, "incrementing.column.name timestamp.column.name", "incremental.column");
        use(confluent, "timestamp.initial timestamp.initial.ms incrementing.initial", "incremental.start");
        use(confluent, "poll.interval.ms", "schedules or trigger.query");
        use(confluent, "batch.max.rows", "fetch.size");
        use(confluent, "timestamp.granularity", "timestamp.precision");
        use(confluent, "query.masked query.suffix", "import.query");
        add(
                confluent,
                "table.whitelist table.blacklist table.include.list table.exclude.list table.types catalog.pattern"
                        + " schema.pattern table.names.qualify table.poll.interval.ms"
                        + " table.monitoring.startup.polling.limit.ms",
                QUERY + ", with a connector for each table");
        add(
                confluent,
                "incrementing.column.mapping timestamp.columns.mapping",
                "Use incremental.column instead, with a connector for each table");
        add(
                confluent,
                "timestamp.delay.interval.ms validate.non.null",
                "Remove it: incremental.column finds late rows and NULLs by itself");
        add(
                confluent,
                "numeric.mapping numeric.precision.mapping",
                "Remove it: numbers arrive exactly. For another type, cast in import.query");
        add(
                confluent,
                "db.timezone date.calendar.system",
                "Remove it: dates and times arrive as the database shows them. To shift one, do so in import.query");
        add(confluent, "dialect.name", "Remove it: the dialect follows from jdbc.url");
        add(confluent, "quote.sql.identifiers sql.quote.identifiers", "Remove it, and quote names in import.query");
        add(confluent, "transaction.isolation.mode", DRIVER_OPTIONS);

        String sqoop = "Sqoop";
        use(sqoop, "connect", "jdbc.url");
        use(sqoop, "username", "jethro.username");
        use(sqoop, "password-file password-alias", "jethro.password with a config provider");
        use(sqoop, "driver", "jdbc.driver.path");
        use(sqoop, "table columns where map-column-java", "import.query");
        use(sqoop, "boundary-query", "bounding.query");
        use(sqoop, "num-mappers m split-limit", "num.splits");
        use(sqoop, "incremental check-column", "incremental.column");
        use(sqoop, "last-value", "incremental.start");
        use(sqoop, "merge-key", "key.columns");
        use(sqoop, "target-dir warehouse-dir as-textfile", "payload.store with csv.chunk.rows");
        use(
                sqoop,
                "as-avrodatafile as-parquetfile as-sequencefile hive-import",
                "value.converter and a sink connector");
        add(sqoop, "connection-param-file", DRIVER_OPTIONS);
        add(
                sqoop,
                "null-string null-non-string fields-terminated-by lines-terminated-by compress compression-codec",
                "Remove it: the files of csv.chunk.rows are always gzipped CSV");
        add(sqoop, "direct validate connection-manager", "Remove it: nothing here takes its place");
    }

    private ForeignSettings() {}

    /** The message for a key that is not ours, if it is another product's. */
    public static Optional<String> keyHint(String key) {
        String advice = ADVICE.stream()
                .filter(entry ->
                        entry.keys().stream().map(ForeignSettings::normal).anyMatch(normal(key)::equals))
                .map(entry -> entry.product() + ". " + entry.text())
                .findFirst()
                .orElse(null);
        if (advice == null && key.startsWith("connection.") && !key.startsWith("connection.id")) {
            // Confluent's source hands every such key to the driver.
            advice = "Confluent's JDBC source. " + DRIVER_OPTIONS;
        }
        return Optional.ofNullable(advice).map(text -> key + " is a setting of " + text + ".");
    }

    /** The message for a value of {@code mode} that is not ours, if it is Confluent's or Sqoop's. */
    public static Optional<String> modeHint(String value) {
        return switch (normal(value)) {
            case "bulk" ->
                Optional.of("That is a mode of Confluent's JDBC source. Use import, which sends every row at each run,"
                        + " or mirror, which sends only changes and deletions.");
            case "incrementing", "timestamp", "timestampincrementing", "incremental", "append", "lastmodified" ->
                Optional.of("Remove it, and name the column that grows in incremental.column."
                        + " Or use mirror, which also sends updates and deletions.");
            default -> Optional.empty();
        };
    }

    /** The advice on keys as a Markdown table, for the migration guide. */
    public static String table() {
        StringBuilder table = new StringBuilder("| From | Refused setting | What to do |\n|---|---|---|\n");
        ADVICE.forEach(advice -> table.append("| %s | `%s` | %s. |\n"
                .formatted(advice.product(), String.join("`, `", advice.keys()), advice.text())));
        return table.toString();
    }

    private static void use(String product, String keys, String ours) {
        add(product, keys, "Use " + ours + " instead");
    }

    private static void add(String product, String keys, String advice) {
        ADVICE.add(new Advice(product, List.of(keys.split(" ")), advice));
    }

    /** The same for {@code --num-mappers}, {@code num.mappers} and {@code numMappers}. */
    private static String normal(String key) {
        return key.toLowerCase(Locale.ROOT).replaceAll("^sqoop\\.|[-_.+\\s]", "");
    }
}
