package io.headrace.mirror;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.mirror.row.Row;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;

/** Turns rows and removed keys into records with their headers, and counts them. Thread-safe. */
final class RowRecords {
    private static final String OPERATION = "headrace.op";

    private final Map<String, String> common;
    private final Mirror.RecordMaker maker;
    private final Metrics metrics;
    private final Map<String, Schema> latestSchemas = new ConcurrentHashMap<>();

    RowRecords(Map<String, String> common, Mirror.RecordMaker maker, Metrics metrics) {
        this.common = common;
        this.maker = maker;
        this.metrics = metrics;
    }

    IngestionRecord of(long ownerId, Send send, Map<String, String> own) {
        Output output = send.output();
        Operation operation = send.operation();
        Struct key = output.stream().key(ownerId, send.change().key());
        Row row = send.change().row();
        Map<String, String> headers = new LinkedHashMap<>(common);
        headers.put(OPERATION, operation.header);
        metrics.add(operation.counter, output.name(), 1);
        if (row == null) {
            headers.put("headrace.delete.reason", operation.name().toLowerCase(Locale.ROOT));
            return maker.deletion(output, key).withHeaders(headers);
        }
        if (operation != Operation.UPDATE) {
            headers.put(operation == Operation.CREATE ? "headrace.created" : "headrace.snapshot", "true");
        }
        headers.putAll(own);
        if (operation == Operation.CREATE) {
            headers.putAll(output.stream().headersOfNew(row.value()));
        }
        Schema schema = row.value().schema();
        Schema before = latestSchemas.put(output.name(), schema);
        metrics.add(MirrorMetrics.SCHEMA_CHANGES_TOTAL, output.name(), before == null || before.equals(schema) ? 0 : 1);
        return maker.make(output, key, row, headers).withHeaders(headers);
    }
}
