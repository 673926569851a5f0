package io.headrace.jira.stream;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.table.RowStream;
import io.headrace.mirror.MirrorMetrics;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.ConnectException;

/** Turns rows and removed keys into records, with their topic and headers, and counts them. Thread-safe. */
public final class StreamRecords {
    private static final String SITE = "headrace.site";
    private static final String OPERATION = "headrace.op";

    private final Topics topics;
    private final String site;
    private final long maxRecordBytes;
    private final boolean storesPayloads;
    private final Metrics metrics;
    private final Map<String, String> topicsByStream = new ConcurrentHashMap<>();
    private final Map<String, Schema> latestSchemas = new ConcurrentHashMap<>();

    /** @param site the address at which people browse Jira */
    public StreamRecords(Topics topics, String site, long maxRecordBytes, boolean storesPayloads, Metrics metrics) {
        this.topics = topics;
        this.site = site;
        this.maxRecordBytes = maxRecordBytes;
        this.storesPayloads = storesPayloads;
        this.metrics = metrics;
    }

    /** The record of a row that an issue owns. */
    public IngestionRecord row(RowStream stream, long issueId, String issueKey, Row row, Operation operation) {
        IngestionRecord record = sized(stream, stream.key(issueId, row.key()), row, " of " + issueKey);
        Map<String, String> headers = headers(operation);
        headers.put("headrace.issue.key", issueKey);
        return counted(stream, record, operation).withHeaders(headers);
    }

    /** The record of a row that no issue owns. */
    public IngestionRecord row(RowStream stream, Row row, Operation operation) {
        return counted(stream, sized(stream, stream.key(0, row.key()), row, ""), operation)
                .withHeaders(headers(operation));
    }

    private IngestionRecord counted(RowStream stream, IngestionRecord record, Operation operation) {
        metrics.add(operation.counter(), stream.name(), 1);
        Schema schema = record.valueSchema();
        if (schema != null) {
            Schema before = latestSchemas.put(stream.name(), schema);
            metrics.add(
                    MirrorMetrics.SCHEMA_CHANGES_TOTAL, stream.name(), before == null || before.equals(schema) ? 0 : 1);
        }
        return record;
    }

    private Map<String, String> headers(Operation operation) {
        Map<String, String> headers = new LinkedHashMap<>();
        headers.put(SITE, site);
        headers.put(OPERATION, operation.header());
        if (operation != Operation.UPDATE) {
            headers.put(operation == Operation.CREATE ? "headrace.created" : "headrace.snapshot", "true");
        }
        return headers;
    }

    /** A stream that no issue owns ignores {@code issueId}. */
    public IngestionRecord tombstone(RowStream stream, long issueId, RowKey key, Removal reason) {
        metrics.add(MirrorMetrics.DELETES_TOTAL, stream.name(), 1);
        return IngestionRecord.tombstone(topic(stream), stream.key(issueId, key))
                .withHeader(SITE, site)
                .withHeader(OPERATION, "delete")
                .withHeader("headrace.delete.reason", reason.name().toLowerCase(Locale.ROOT));
    }

    private String topic(RowStream stream) {
        return topicsByStream.computeIfAbsent(stream.name(), topics::of);
    }

    private IngestionRecord sized(RowStream stream, Struct key, Row row, String ofIssue) {
        if (row.bytes() <= maxRecordBytes) {
            return IngestionRecord.of(topic(stream), key, row.value(), row.bytes());
        }
        if (storesPayloads) {
            return OversizedRow.record(topic(stream), key, row);
        }
        throw new ConnectException(
                ("The row %s%s in the stream %s takes about %d bytes, and %s is %d. Set payload.store"
                                + " to keep such rows outside Kafka; or raise %5$s together with"
                                + " producer.override.max.request.size and the topic's max.message.bytes; or leave the large"
                                + " part out with issue.fields.exclude or streams.exclude.")
                        .formatted(
                                key,
                                ofIssue,
                                stream.name(),
                                row.bytes(),
                                RecordSettings.MAX_RECORD_BYTES,
                                maxRecordBytes));
    }
}
