package io.headrace.jira.stream;

import io.headrace.ingest.IngestionRecord;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.mirror.Mirror;
import io.headrace.mirror.Output;
import io.headrace.mirror.row.Row;
import java.util.Map;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.ConnectException;

/** Makes a row's record, or one that points to the payload store if the row is too large for Kafka. */
public record SizedRecords(long maxRecordBytes, boolean storesPayloads) implements Mirror.RecordMaker {
    @Override
    public IngestionRecord make(Output output, Struct key, Row row, Map<String, String> headers) {
        if (row.bytes() <= maxRecordBytes) {
            return IngestionRecord.of(output.topic(), key, row.value(), row.bytes());
        }
        if (storesPayloads) {
            return OversizedRow.record(output.topic(), key, row);
        }
        String issue = headers.get("headrace.issue.key");
        throw new ConnectException(
                ("The row %s%s in the stream %s takes about %d bytes, and %s is %d. Set payload.store"
                                + " to keep such rows outside Kafka; or raise %5$s together with"
                                + " producer.override.max.request.size and the topic's max.message.bytes; or leave the large"
                                + " part out with issue.fields.exclude or streams.exclude.")
                        .formatted(
                                key,
                                issue == null ? "" : " of " + issue,
                                output.name(),
                                row.bytes(),
                                RecordSettings.MAX_RECORD_BYTES,
                                maxRecordBytes));
    }
}
