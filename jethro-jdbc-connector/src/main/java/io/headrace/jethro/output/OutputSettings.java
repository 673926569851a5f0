package io.headrace.jethro.output;

import io.headrace.domain.Entity;
import io.headrace.ingest.payload.PayloadSettings;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Spelling;
import io.headrace.ingest.settings.Syntax;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;

/** What the records look like, and where they go. */
public record OutputSettings(
        String referenceName,
        String topic,
        List<String> keyColumns,
        Precision precision,
        int chunkRows,
        Optional<Entity> entity,
        int connectionId,
        long maxRecordBytes,
        boolean storesPayloads) {
    private static final String REFERENCE_NAME = "reference.name";
    public static final String KEY_COLUMNS = "key.columns";
    private static final String PRECISION = "timestamp.precision";
    public static final String CHUNK_ROWS = "csv.chunk.rows";
    static final String ENTITY = "domain.entity";
    private static final String CONNECTION_ID = "connection.id";

    static final String MAX_RECORD_BYTES = "max.record.bytes";
    static final String MAX_REQUEST_SIZE = "producer.override.max.request.size";
    private static final long DEFAULT_REQUEST_SIZE = 1 << 20;
    /** Room in a request for a record's headers and the schema of its key. */
    private static final long RECORD_OVERHEAD = 4096;

    private static final Syntax<Long> RECORD_SIZE =
            Syntax.BYTES.where(bytes -> bytes >= 16 << 10 && bytes <= 1 << 30, "It must be between 16KB and 1GB.");

    public enum Precision {
        MICROSECONDS,
        MILLISECONDS
    }

    private static final Syntax<String> NAME = Syntax.TEXT.where(
            name -> name.matches("[a-zA-Z0-9._-]{1,90}"),
            "It is part of a topic's name, so use up to 90 letters, digits, dots, underscores and hyphens.");
    private static final Syntax<Precision> PRECISIONS = Syntax.of(
                    "one of microseconds, milliseconds", OutputSettings::precision)
            .offering(List.of("microseconds", "milliseconds"));
    private static final List<String> TABLES =
            Arrays.stream(Entity.values()).map(Entity::table).toList();
    private static final Syntax<Entity> TABLE =
            Syntax.of("domain table", OutputSettings::entity).offering(TABLES);

    public static ConfigDef define(ConfigDef definition) {
        return SettingGroup.in(definition, "Records")
                .required(
                        REFERENCE_NAME,
                        NAME,
                        "Reference name",
                        "Names the data set. Rows go to `<topic.prefix>.<reference.name>`.")
                .optional(
                        KEY_COLUMNS,
                        Syntax.LIST,
                        "Key columns",
                        "Columns that identify a row, which become the record's key. By default records have none."
                                + " `exactly.once.support=required` is accepted for an import if this is just the `split.by`"
                                + " column, which must then be unique, and no other column is incremental.")
                .defaulted(
                        PRECISION,
                        PRECISIONS,
                        "microseconds",
                        "Timestamp precision",
                        "`microseconds` gives an int64 since 1970. `milliseconds` gives Connect's Timestamp type, which sinks recognise, and drops the last three digits."
                                + " A timestamp without a zone is taken as UTC. Digits finer than microseconds fail the run,"
                                + " unless the column is declared that fine: then it is an ISO 8601 string.")
                .integer(
                        CHUNK_ROWS,
                        0,
                        0,
                        10_000_000,
                        "Rows per CSV chunk",
                        "Above zero, rows go to `payload.store` as gzipped CSV files of this many, and each record points to one."
                                + " Its header `headrace.csv.rows` counts them. Files are UTF-8 with a header line, and"
                                + " timestamps are ISO 8601 in UTC. Every value is quoted and NULL is not, except that NULL"
                                + " is `\"\"` in a result of one column, because readers skip blank lines.")
                .optional(
                        MAX_RECORD_BYTES,
                        RECORD_SIZE,
                        "Largest record",
                        "A row larger than this, as JSON with its schema, goes to `payload.store`, or without one fails the run. By default it is what `"
                                + MAX_REQUEST_SIZE + "` allows, or else Kafka's 1 MiB."
                                + " Such a row is stored as JSON. Its record keeps the key and has a pointer as its value,"
                                + " so with a schema registry use `TopicRecordNameStrategy`.")
                .optional(
                        ENTITY,
                        TABLE,
                        "Domain table",
                        "A table of the domain layer, such as `issues`, whose columns the query's aliases name. Rows then go to `<topic.prefix>.domain.<table>`."
                                + " Leave out `key.columns`. Without `mode=mirror`, deleted rows get no tombstone and"
                                + " `exactly.once.support=required` is refused.")
                .integer(
                        CONNECTION_ID,
                        1,
                        1,
                        Integer.MAX_VALUE,
                        "Connection id",
                        "The first key part of domain ids. Give every connector that reads one tracker's data the same.")
                .definition();
    }

    public static OutputSettings from(AbstractConfig config, UnaryOperator<String> topicOf) {
        String name = NAME.get(config, REFERENCE_NAME);
        Optional<Entity> entity = TABLE.find(config, ENTITY);
        List<String> keys = Syntax.LIST.get(config, KEY_COLUMNS);
        int chunkRows = Syntax.WHOLE_NUMBER.get(config, CHUNK_ROWS);
        if (entity.isPresent() && chunkRows > 0) {
            throw new InvalidSetting(CHUNK_ROWS, "Domain rows are always records. Remove it or " + ENTITY + ".");
        }
        if (!keys.isEmpty() && (entity.isPresent() || chunkRows > 0)) {
            throw new InvalidSetting(
                    KEY_COLUMNS, "Domain rows have their table's key, and CSV chunks have none. Remove it.");
        }
        return new OutputSettings(
                name,
                topicOf.apply(entity.map(Entity::stream).orElse(name)),
                keys,
                PRECISIONS.get(config, PRECISION),
                chunkRows,
                entity,
                Syntax.WHOLE_NUMBER.get(config, CONNECTION_ID),
                RECORD_SIZE.find(config, MAX_RECORD_BYTES).orElseGet(() -> requestSize(config) - RECORD_OVERHEAD),
                Syntax.TEXT.find(config, PayloadSettings.STORE).isPresent());
    }

    private static long requestSize(AbstractConfig config) {
        Object given = config.originals().get(MAX_REQUEST_SIZE);
        return given == null ? DEFAULT_REQUEST_SIZE : Syntax.BYTES.parse(MAX_REQUEST_SIZE, given.toString());
    }

    private static Precision precision(String typed) {
        if (typed.matches("(?i)us|micro(s|seconds?)?")) {
            return Precision.MICROSECONDS;
        }
        if (typed.matches("(?i)ms|milli(s|seconds?)?")) {
            return Precision.MILLISECONDS;
        }
        throw new IllegalArgumentException("Use microseconds or milliseconds.");
    }

    private static Entity entity(String typed) {
        return Entity.named(typed)
                .orElseThrow(() -> new IllegalArgumentException(
                        "The domain layer has no such table." + Spelling.suggestion(typed, TABLES)));
    }
}
