package io.headrace.mirror;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.mirror.row.Row;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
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

    /** The records of one owner. Its rows share their headers, as far as they have one operation. */
    List<IngestionRecord> of(long ownerId, List<Send> sends, Map<String, String> own) {
        Map<Operation, Map<String, String>> shared = new EnumMap<>(Operation.class);
        List<IngestionRecord> records = new ArrayList<>(sends.size());
        for (Send send : sends) {
            Output output = send.output();
            Operation operation = send.operation();
            Struct key = output.stream().key(ownerId, send.change().key());
            Row row = send.change().row();
            metrics.add(operation.counter, output.name(), 1);
            if (row == null) {
                records.add(maker.deletion(output, key).withHeaders(headersOfDeletion(operation)));
                continue;
            }
            Map<String, String> headers = shared.computeIfAbsent(operation, absent -> headersOfRow(operation, own));
            if (operation == Operation.CREATE) {
                headers = new LinkedHashMap<>(headers);
                headers.putAll(output.stream().headersOfNew(row.value()));
            }
            noteSchema(output, row.value().schema());
            records.add(sharing(headers, maker.make(output, key, row, headers)));
        }
        return records;
    }

    /** Unlike {@link IngestionRecord#withHeaders}, it makes no copy for each record. */
    private static IngestionRecord sharing(Map<String, String> headers, IngestionRecord made) {
        return made.headers().isEmpty()
                ? new IngestionRecord(
                        made.topic(),
                        made.keySchema(),
                        made.key(),
                        made.valueSchema(),
                        made.value(),
                        headers,
                        made.size(),
                        made.payload())
                : made.withHeaders(headers);
    }

    private Map<String, String> headersOfDeletion(Operation reason) {
        Map<String, String> headers = headersOf(reason);
        headers.put("headrace.delete.reason", reason.name().toLowerCase(Locale.ROOT));
        return headers;
    }

    private Map<String, String> headersOfRow(Operation operation, Map<String, String> own) {
        Map<String, String> headers = headersOf(operation);
        if (operation != Operation.UPDATE) {
            headers.put(operation == Operation.CREATE ? "headrace.created" : "headrace.snapshot", "true");
        }
        headers.putAll(own);
        return headers;
    }

    private Map<String, String> headersOf(Operation operation) {
        Map<String, String> headers = new LinkedHashMap<>(common);
        headers.put(OPERATION, operation.header);
        return headers;
    }

    private void noteSchema(Output output, Schema schema) {
        Schema before = latestSchemas.put(output.name(), schema);
        if (!schema.equals(before)) {
            metrics.add(MirrorMetrics.SCHEMA_CHANGES_TOTAL, output.name(), before == null ? 0 : 1);
        }
    }
}
