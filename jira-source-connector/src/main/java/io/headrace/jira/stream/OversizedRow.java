package io.headrace.jira.stream;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.payload.Payload;
import io.headrace.ingest.payload.PlainValues;
import io.headrace.mirror.row.Row;
import java.io.ByteArrayInputStream;
import java.util.function.Function;
import org.apache.kafka.connect.data.Struct;

/** A row too large for Kafka. It is stored as JSON, and its record keeps the schema and only the key's columns. */
final class OversizedRow {
    private static final ObjectMapper JSON = new ObjectMapper();

    private OversizedRow() {}

    static IngestionRecord record(String topic, Struct key, Struct value, Function<String, Row> stub) {
        Payload content = new Payload(
                "application/json", () -> new ByteArrayInputStream(JSON.writeValueAsBytes(PlainValues.of(value))));
        return IngestionRecord.pointingTo(
                content,
                topic,
                key,
                value.schema(),
                pointer -> stub.apply("payload:" + pointer.uri()).value());
    }
}
