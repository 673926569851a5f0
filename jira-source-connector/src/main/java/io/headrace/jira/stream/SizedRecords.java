package io.headrace.jira.stream;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.StatusEvent;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.mirror.Mirror;
import io.headrace.mirror.Output;
import io.headrace.mirror.row.Row;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.Struct;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes a row's record. A row too large for Kafka goes to the payload store, or without one is cut down to fit. */
public record SizedRecords(long maxRecordBytes, boolean storesPayloads, Consumer<StatusEvent> events)
        implements Mirror.RecordMaker {
    private static final Logger LOG = LoggerFactory.getLogger(SizedRecords.class);
    private static final String REMEDY = "Set payload.store to keep such rows whole outside Kafka; or raise "
            + RecordSettings.MAX_RECORD_BYTES
            + " together with producer.override.max.request.size and the topic's max.message.bytes. Then set resend.id.";

    @Override
    public IngestionRecord make(Output output, Struct key, Row row, Map<String, String> headers) {
        return make(output, key, row, headers, UnaryOperator.identity());
    }

    /** Measures a row in the form in which it is sent, but cuts it as declared, so that JSON text in it stays valid. */
    IngestionRecord make(
            Output output, Struct key, Row declared, Map<String, String> headers, UnaryOperator<Row> form) {
        Row row = form.apply(declared);
        if (row.bytes() <= maxRecordBytes) {
            return IngestionRecord.of(output.topic(), key, row.value(), row.bytes());
        }
        if (storesPayloads) {
            return OversizedRow.record(output.topic(), key, row.value(), warning -> form.apply(declared.stub(warning)));
        }
        String subject = output.name() + " " + headers.getOrDefault("headrace.issue.key", key.toString());
        LOG.warn(
                "A row of {} takes about {} bytes, and is cut down to {}. {}",
                subject,
                row.bytes(),
                maxRecordBytes,
                REMEDY);
        events.accept(new StatusEvent(
                "row-truncated",
                subject,
                Map.of("key", key.toString(), "bytes", Integer.toString(row.bytes()), "remedy", REMEDY)));
        Row cut = Truncation.toFit(declared, maxRecordBytes, form);
        return IngestionRecord.of(output.topic(), key, cut.value(), cut.bytes());
    }
}
