package io.headrace.jira.stream;

import io.headrace.ingest.IngestionRecord;
import io.headrace.jira.flat.RecordForm;
import io.headrace.jira.flat.RecordFormat;
import io.headrace.jira.table.RowStream;
import io.headrace.mirror.Mirror;
import io.headrace.mirror.Output;
import io.headrace.mirror.row.Row;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;

/** Makes records in the flat layout, or with deletions as rows. Thread-safe. */
public final class FormedRecords implements Mirror.RecordMaker {
    private final RecordFormat format;
    private final SizedRecords sized;
    private final InstantSource clock;
    private final Map<String, RecordForm> latestForms = new ConcurrentHashMap<>();

    public FormedRecords(RecordFormat format, SizedRecords sized, InstantSource clock) {
        this.format = format;
        this.sized = sized;
        this.clock = clock;
    }

    @Override
    public IngestionRecord make(Output output, Struct key, Row row, Map<String, String> headers) {
        RecordForm form = formOf((RowStream) output.stream(), row.value().schema());
        Instant now = clock.instant();
        return sized.make(output, form.key(key), row, headers, declared -> form.row(key, declared, now));
    }

    @Override
    public IngestionRecord deletion(Output output, Struct key) {
        RowStream stream = (RowStream) output.stream();
        RecordForm form = formOf(stream, stream.valueSchema());
        if (!format.deletionRows()) {
            return IngestionRecord.tombstone(output.topic(), form.key(key));
        }
        Row row = form.deletion(key, clock.instant());
        return IngestionRecord.of(output.topic(), form.key(key), row.value(), row.bytes());
    }

    private RecordForm formOf(RowStream stream, Schema rows) {
        RecordForm form = latestForms.get(stream.name());
        if (form == null || !form.isOf(rows)) {
            form = RecordForm.of(format, stream, rows);
            latestForms.put(stream.name(), form);
        }
        return form;
    }
}
