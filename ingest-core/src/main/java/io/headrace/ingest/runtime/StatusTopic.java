package io.headrace.ingest.runtime;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.StatusEvent;
import java.time.Instant;
import java.util.Date;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Timestamp;
import org.apache.kafka.connect.source.SourceRecord;

/** The records of {@code <prefix>-status}. They never show an offset, which can be large or secret. */
final class StatusTopic {
    private static final Schema SCHEMA = SchemaBuilder.struct()
            .name("io.headrace.ingest.Status")
            .field("event", Schema.STRING_SCHEMA)
            .field("subject", Schema.STRING_SCHEMA)
            .field("connector", Schema.STRING_SCHEMA)
            .field("task", Schema.INT32_SCHEMA)
            .field("time", Timestamp.SCHEMA)
            .field(
                    "details",
                    SchemaBuilder.map(Schema.STRING_SCHEMA, Schema.STRING_SCHEMA)
                            .build())
            .build();

    private final TaskSettings task;

    StatusTopic(TaskSettings task) {
        this.task = task;
    }

    /** The event that does nothing but carry a key's offset. */
    static StatusEvent progressOf(Map<String, String> stateKey) {
        return new StatusEvent("state", new TreeMap<>(stateKey).toString(), Map.of());
    }

    IngestionRecord record(StatusEvent event, Instant time) {
        Struct value = new Struct(SCHEMA)
                .put("event", event.event())
                .put("subject", event.subject())
                .put("connector", task.connectorName())
                .put("task", task.index())
                .put("time", Date.from(time))
                .put("details", event.details());
        String key = event.event() + "/" + event.subject();
        int size = event.details().values().stream().mapToInt(String::length).sum();
        return new IngestionRecord(task.statusTopic(), Schema.STRING_SCHEMA, key, SCHEMA, value, Map.of(), size, null);
    }

    /** Heartbeats pass the queue by, so that they show a task to be alive however far behind it is. */
    SourceRecord heartbeat(Map<String, String> details, Instant time) {
        IngestionRecord record = record(new StatusEvent("heartbeat", task.toString(), details), time);
        return new SourceRecord(
                Map.of(StoredState.RUNNER, "heartbeat"),
                Map.of(),
                record.topic(),
                null,
                record.keySchema(),
                record.key(),
                record.valueSchema(),
                record.value(),
                time.toEpochMilli());
    }
}
