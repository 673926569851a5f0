package io.headrace.sandbox.bench.jirabaseline;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.sandbox.bench.ceiling.OneTaskConnector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;

/**
 * The usual way to read Jira completely. On Cloud: four serial searches side by side, one for each stream. On Data
 * Center: one serial search for all four. It passes Jira's JSON on as it is, and keeps no state.
 */
public final class JiraBaseline extends OneTaskConnector {
    public static Map<String, String> config(String url, String authorization, boolean cloud) {
        return Map.of(
                "connector.class",
                JiraBaseline.class.getName(),
                "value.converter",
                "org.apache.kafka.connect.storage.StringConverter",
                "url",
                url,
                "authorization",
                authorization,
                "cloud",
                Boolean.toString(cloud));
    }

    @Override
    public Class<? extends Task> taskClass() {
        return Reader.class;
    }

    public static final class Reader extends SourceTask {
        private static final Set<String> STREAMS =
                Set.of(SerialReader.ISSUES, SerialReader.COMMENTS, SerialReader.CHANGELOGS, SerialReader.WORKLOGS);
        private static final Map<String, String> NO_STATE = Map.of("state", "none");

        private final BlockingQueue<SourceRecord> queue = new LinkedBlockingQueue<>(50_000);
        private final ExecutorService threads = Executors.newCachedThreadPool();
        private final CompletionService<Void> searches = new ExecutorCompletionService<>(threads);

        @Override
        public String version() {
            return "1";
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // poll() takes them from the completion service.
        public void start(Map<String, String> settings) {
            boolean cloud = Boolean.parseBoolean(settings.get("cloud"));
            for (Set<String> streams : cloud ? STREAMS.stream().map(Set::of).toList() : List.of(STREAMS)) {
                SerialReader reader = new SerialReader(
                        requireNonNull(settings.get("url")),
                        requireNonNull(settings.get("authorization")),
                        streams,
                        (stream, key, row) -> queue.put(record(settings.get("topic.prefix") + "." + stream, key, row)));
                searches.submit(() -> {
                    if (cloud) {
                        reader.readCloud();
                    } else {
                        reader.readDataCenter();
                    }
                    return null;
                });
            }
        }

        private static SourceRecord record(String topic, String key, JsonNode row) {
            return new SourceRecord(
                    NO_STATE, NO_STATE, topic, Schema.STRING_SCHEMA, key, Schema.STRING_SCHEMA, row.toString());
        }

        @Override
        public List<SourceRecord> poll() throws InterruptedException {
            failIfASearchDid();
            List<SourceRecord> batch = new ArrayList<>();
            SourceRecord first = queue.poll(100, TimeUnit.MILLISECONDS);
            if (first != null) {
                batch.add(first);
                queue.drainTo(batch);
            }
            return batch;
        }

        private void failIfASearchDid() throws InterruptedException {
            Future<Void> ended = searches.poll();
            try {
                if (ended != null) {
                    ended.get();
                }
            } catch (ExecutionException e) {
                throw new ConnectException(e);
            }
        }

        @Override
        public void stop() {
            threads.shutdownNow();
        }
    }
}
