package io.headrace.sandbox.bench.ceiling;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;

/** The most that one task can deliver: it repeats ready-made values, and does no I/O. */
public final class CeilingConnector extends OneTaskConnector {
    /** The sample file has one value in a line, as JsonConverter writes it with its schema. */
    public static Map<String, String> config(Path sample, String stream, long records) {
        return Map.of(
                "connector.class", CeilingConnector.class.getName(),
                "sample", sample.toString(),
                "stream", stream,
                "records", Long.toString(records));
    }

    @Override
    public Class<? extends Task> taskClass() {
        return Repeater.class;
    }

    public static final class Repeater extends SourceTask {
        private static final int BATCH = 10_000;
        private static final Map<String, String> PARTITION = Map.of("source", "sample");

        private List<SchemaAndValue> values = List.of();
        private String topic = "";
        private long records;
        private long sent;

        @Override
        public String version() {
            return "1";
        }

        @Override
        public void start(Map<String, String> settings) {
            topic = settings.get("topic.prefix") + "." + settings.get("stream");
            records = Long.parseLong(Objects.requireNonNull(settings.get("records")));
            try (JsonConverter converter = new JsonConverter()) {
                converter.configure(Map.of(), false);
                values = Files.readAllLines(Path.of(Objects.requireNonNull(settings.get("sample")))).stream()
                        .map(line -> converter.toConnectData(topic, line.getBytes(StandardCharsets.UTF_8)))
                        .toList();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public List<SourceRecord> poll() throws InterruptedException {
            if (sent == records) {
                Thread.sleep(100);
            }
            long end = Math.min(records, sent + BATCH);
            Map<String, Long> offset = Map.of("sent", sent);
            List<SourceRecord> batch = new ArrayList<>();
            for (; sent < end; sent++) {
                SchemaAndValue value = values.get((int) (sent % values.size()));
                batch.add(new SourceRecord(
                        PARTITION, offset, topic, Schema.INT64_SCHEMA, sent, value.schema(), value.value()));
            }
            return batch;
        }

        @Override
        public void stop() {}
    }
}
