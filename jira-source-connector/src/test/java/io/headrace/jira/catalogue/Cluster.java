package io.headrace.jira.catalogue;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Receipt;
import io.headrace.ingest.StatusEvent;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.ingest.payload.Payload;
import io.headrace.ingest.payload.Pointer;
import io.headrace.jira.client.SiteClock;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Struct;

/** Topics and offsets that take each result whole, as an exactly-once worker does. */
final class Cluster implements JobContext {
    final List<IngestionResult> results = new ArrayList<>();
    final Map<Map<String, String>, Map<String, Object>> offsets = new HashMap<>();

    private final SiteClock clock;
    private final Metrics metrics;
    private final Map<String, Map<List<String>, Struct>> topics = new HashMap<>();
    private int resultsUntilCrash = Integer.MAX_VALUE;

    static final class Crash extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    Cluster(SiteClock clock) {
        this.clock = clock;
        metrics = new Metrics(clock);
    }

    void crashAfter(int moreResults) {
        resultsUntilCrash = moreResults;
    }

    /** The compacted topic, by the values of its keys. */
    Map<List<String>, Struct> topic(String stream) {
        return topics.computeIfAbsent(stream, name -> new LinkedHashMap<>());
    }

    /** What was sent since the results were last cleared. */
    List<IngestionRecord> sent() {
        return results.stream().flatMap(result -> result.records().stream()).toList();
    }

    List<IngestionRecord> tombstones() {
        return sent().stream().filter(record -> record.value() == null).toList();
    }

    List<StatusEvent> events(String stream) {
        return results.stream()
                .flatMap(result -> result.event().stream())
                .filter(event -> event.subject().equals(stream))
                .toList();
    }

    static List<String> key(IngestionRecord record) {
        Struct key = (Struct) record.key();
        return key.schema().fields().stream()
                .map(field -> key.get(field).toString())
                .toList();
    }

    @Override
    public Receipt emit(IngestionResult result) {
        if (resultsUntilCrash-- == 0) {
            resultsUntilCrash = Integer.MAX_VALUE;
            throw new Crash();
        }
        results.add(result);
        offsets.put(result.stateKey(), result.offset());
        for (IngestionRecord record : result.records()) {
            topic(record.topic()).compute(key(record), (key, old) -> (Struct) record.value());
        }
        return null;
    }

    @Override
    public Map<Map<String, String>, Map<String, Object>> storedOffsets(Collection<Map<String, String>> stateKeys) {
        Map<Map<String, String>, Map<String, Object>> found = new HashMap<>();
        stateKeys.stream().filter(offsets::containsKey).forEach(key -> found.put(key, offsets.get(key)));
        return found;
    }

    @Override
    public boolean isExactlyOnce() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Receipt checkpoint() {
        throw new UnsupportedOperationException();
    }

    @Override
    public java.time.InstantSource steadyClock() {
        throw new UnsupportedOperationException();
    }

    @Override
    public java.util.concurrent.Executor executor(String name) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Clock clock() {
        return clock;
    }

    @Override
    public void pause(Duration duration) {
        clock.advance(duration);
    }

    @Override
    public Metrics metrics() {
        return metrics;
    }

    @Override
    public Pointer store(Payload payload) {
        throw new UnsupportedOperationException("No payload store");
    }

    @Override
    public boolean storesPayloads() {
        return false;
    }

    @Override
    public Hook onStop(AutoCloseable cancel) {
        throw new UnsupportedOperationException();
    }
}
