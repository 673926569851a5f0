package io.headrace.jethro.split;

import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Syntax;
import io.headrace.jethro.sql.ImportQuery;
import io.headrace.jethro.sql.SqlText;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;

/**
 * What is read, and how it is divided.
 *
 * @param route the database and the topic; if either changes, stored progress no longer applies
 */
public record ImportSettings(
        ImportQuery query,
        Optional<SqlText> boundingQuery,
        Optional<String> splitBy,
        int splits,
        Optional<String> incrementalColumn,
        Optional<String> incrementalStart,
        String route,
        RowSource source) {
    public static final String QUERY = "import.query";
    public static final String BOUNDING_QUERY = "bounding.query";
    static final String SPLIT_BY = "split.by";
    private static final String SPLITS = "num.splits";
    public static final String INCREMENTAL_COLUMN = "incremental.column";

    static final String INCREMENTAL_START = "incremental.start";
    private static final int MOST_SPLITS = 128;
    private static final Syntax<ImportQuery> IMPORT = Syntax.of("SQL", ImportQuery::parse);
    private static final Syntax<String> COLUMN =
            Syntax.of("column", typed -> SqlText.one(typed).text());

    public static ConfigDef define(ConfigDef definition) {
        return SettingGroup.in(definition, "Import")
                .optional(
                        QUERY,
                        IMPORT,
                        "Import query",
                        "The SELECT to import. With several splits it needs `$CONDITIONS` in its WHERE clause. `${name}` is a parameter. Leave it out for a connector that only runs `action.command`."
                                + " `NOT $CONDITIONS` is refused, and so is a `LIMIT` that could pick other rows for each"
                                + " split. Write a quote in a string as `''`, and comments with `--` or `/* */`. The limits"
                                + " are 200,000 characters and 100 nested parentheses. If its columns change during a run,"
                                + " the run fails; a restart continues with the changed columns.")
                .optional(
                        SPLIT_BY,
                        COLUMN,
                        "Split column",
                        "A number, date, time or text column by which rows are divided and ordered. Without it an interrupted import starts over."
                                + " It replaces the query's ORDER BY. With DISTINCT, GROUP BY, UNION or window functions it"
                                + " must be in the result. Rows where it is NULL form the extra split `nulls`. On"
                                + " PostgreSQL, index it.")
                .integer(
                        SPLITS,
                        1,
                        1,
                        MOST_SPLITS,
                        "Splits",
                        "How many ranges of `split.by` are read at once, each on a connection of its own, over up to `tasks.max` tasks."
                                + " Changing `tasks.max` resends nothing.")
                .optional(
                        BOUNDING_QUERY,
                        SqlText.ONE,
                        "Bounding query",
                        "A query for the lowest and highest value of `split.by` to read, both included. Rows where it is NULL are read too. By default every row is read.")
                .optional(
                        INCREMENTAL_COLUMN,
                        COLUMN,
                        "Incremental column",
                        "An integer, decimal, date or timestamp column that grows. Each run then reads only new rows, late ones included."
                                + " Index it. SQLite's dates, decimals and expressions cannot be used, and a"
                                + " `bounding.query` must bound this column. Each set of parameter values has its own"
                                + " position, not counting time parameters, `${value}` or an upper limit such as `id <="
                                + " ${last}`. The most recently used positions are kept: about 25 for large results, up to"
                                + " 256 for small ones.")
                .optional(
                        INCREMENTAL_START,
                        Syntax.TEXT,
                        "Incremental start",
                        "The lowest value of `incremental.column` to read: a number, a date, or a time, which is in UTC unless it has a zone. Rows where it is NULL are read too. By default every row is read.")
                .definition();
    }

    /** Empty for a connector that only runs commands. */
    public static Optional<ImportSettings> from(AbstractConfig config, String route, RowSource source) {
        Optional<ImportSettings> settings = IMPORT.find(config, QUERY)
                .map(query -> new ImportSettings(
                        query,
                        SqlText.ONE.find(config, BOUNDING_QUERY),
                        COLUMN.find(config, SPLIT_BY),
                        Syntax.WHOLE_NUMBER.get(config, SPLITS),
                        COLUMN.find(config, INCREMENTAL_COLUMN),
                        Syntax.TEXT.find(config, INCREMENTAL_START),
                        route,
                        source));
        for (String key : List.of(SPLIT_BY, BOUNDING_QUERY, INCREMENTAL_COLUMN, INCREMENTAL_START)) {
            if (settings.isEmpty() && Syntax.TEXT.find(config, key).isPresent()) {
                throw new InvalidSetting(QUERY, "It is required with " + key + ".");
            }
        }
        settings.ifPresent(ImportSettings::check);
        return settings;
    }

    private void check() {
        if (incrementalStart.isPresent() && incrementalColumn.isEmpty()) {
            throw new InvalidSetting(INCREMENTAL_COLUMN, "It is required with " + INCREMENTAL_START + ".");
        }
        if (splitBy.isEmpty() && (splits > 1 || boundingQuery.isPresent())) {
            throw new InvalidSetting(SPLIT_BY, "It is required with several splits or a " + BOUNDING_QUERY + ".");
        }
        if (splits > 1 && !query.hasConditions()) {
            throw new InvalidSetting(
                    QUERY, "With several splits it needs $CONDITIONS, as in SELECT * FROM sales WHERE $CONDITIONS.");
        }
        if (boundingQuery.isPresent() && !growsBySplitColumn()) {
            throw new InvalidSetting(
                    BOUNDING_QUERY,
                    "Incremental runs would pass the rows that it keeps out. Remove it, or make " + SPLIT_BY + " and "
                            + INCREMENTAL_COLUMN + " the same column.");
        }
        if (query.limitsRows() && (splitBy.isPresent() || incrementalColumn.isPresent())) {
            throw new InvalidSetting(
                    QUERY,
                    "Its LIMIT, OFFSET, FETCH or sampling could pick other rows for each split or"
                            + " attempt. Remove it, or read with one split and no " + SPLIT_BY + " or "
                            + INCREMENTAL_COLUMN + ".");
        }
    }

    /** Whether the incremental column, if there is one, is the split column. */
    public boolean growsBySplitColumn() {
        return incrementalColumn
                .map(column -> column.equalsIgnoreCase(splitBy.orElse("")))
                .orElse(true);
    }

    /** The name of every split that a plan can have. */
    public List<String> splitNames() {
        return Stream.concat(
                        IntStream.range(0, splits).mapToObj(Integer::toString),
                        splitBy.stream().map(column -> Plan.NULLS))
                .toList();
    }

    /** Changes when a stored plan no longer fits these settings. */
    public String fingerprint() {
        return StableId.of(
                watermarkFingerprint(), boundingQuery.map(SqlText::text).orElse(""), splitBy.orElse(""), splits);
    }

    /** All that release 0.1.0 tied a watermark to. */
    String watermarkFingerprint() {
        return StableId.of(query.sql().text(), incrementalColumn.orElse(""), route);
    }
}
