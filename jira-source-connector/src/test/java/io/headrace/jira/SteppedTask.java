package io.headrace.jira;

import io.headrace.ingest.BatchJob;
import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionRequest;
import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.Parameters;
import io.headrace.ingest.Partition;
import io.headrace.ingest.Receipt;
import io.headrace.ingest.Schedule;
import io.headrace.ingest.StreamingJob;
import io.headrace.ingest.TriggerFunction;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.ingest.payload.Payload;
import io.headrace.ingest.payload.Pointer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;

/** One task of a {@link SteppedConnect}. A step runs a job on the caller's thread until the job pauses. */
final class SteppedTask implements Jobs, JobContext {
    private final SteppedConnect connect;
    private final int index;
    private final int count;
    private final Metrics metrics;
    private final Map<String, StreamingJob> streaming = new HashMap<>();
    private final Map<String, BatchJob> batches = new HashMap<>();
    private final List<IngestionResult> unstored = new ArrayList<>();
    /** How many of the unstored results are in their topics, which only an at-least-once worker allows. */
    private int delivered;

    private boolean setUp;

    private static final class Paused extends InterruptedException {
        private static final long serialVersionUID = 1L;
    }

    SteppedTask(SteppedConnect connect, int index, int count) {
        this.connect = connect;
        this.index = index;
        this.count = count;
        this.metrics = new Metrics(connect.site.clock);
    }

    boolean isSetUp() {
        return setUp;
    }

    void poll() {
        stream("issues-live");
    }

    void lookBack() {
        stream("issues-look-back");
        stream("issues-load");
    }

    void fire(String partition, Firing firing) {
        step(() -> batches.get(partition).run(request(partition, firing), this));
    }

    private void stream(String name) {
        step(() -> {
            if (streaming.containsKey(name)) {
                streaming.get(name).stream(request(name, new Firing.Start(clock().instant())), this);
            }
        });
    }

    private static IngestionRequest request(String partition, Firing firing) {
        return new IngestionRequest(Partition.named(partition), Map.of(), Parameters.NONE.forFiring(firing), firing);
    }

    private void step(Step step) {
        try {
            if (!setUp) {
                JiraJobs.register(this, connect.config(), connect.site.worker, Runnable::run);
                setUp = true;
            }
            step.run();
        } catch (Paused endOfStep) {
            // The next step enters the job's loop again.
        } catch (RuntimeException failure) {
            throw failure;
        } catch (Exception failure) {
            throw new IllegalStateException(failure);
        }
    }

    void commit() {
        deliver(unstored.size());
        unstored.forEach(result -> connect.offsets.put(result.stateKey(), result.offset()));
        unstored.clear();
        delivered = 0;
    }

    /** Leaves topics and offsets as a kill at any moment since the last commit could have. */
    void crash(RandomGenerator random) {
        int sent = random.nextInt(delivered, unstored.size() + 1);
        unstored.subList(sent, unstored.size()).clear();
        int cut = random.nextInt(sent + 1);
        if (connect.isExactlyOnce()) {
            // The runner lets records overtake bare state of other keys.
            Set<Map<String, String>> held = new HashSet<>();
            unstored.subList(cut, sent).removeIf(result -> {
                if (result.records().isEmpty()) {
                    held.add(result.stateKey());
                }
                return held.contains(result.stateKey());
            });
        } else {
            deliver(sent);
            List<IngestionResult> lost = unstored.subList(cut, sent);
            lost.forEach(result -> result.records().forEach(record -> connect.unrecordedKeys.add(record.key())));
            lost.clear();
        }
        commit();
    }

    private void deliver(int results) {
        for (; delivered < results; delivered++) {
            IngestionResult result = unstored.get(delivered);
            result.records().forEach(connect.onRecord.andThen(connect.log::add));
            result.event().ifPresent(event -> connect.events.add(event.event() + " " + event.details()));
        }
    }

    @Override
    public Receipt emit(IngestionResult result) {
        unstored.add(result);
        return new Receipt() {
            @Override
            public boolean isStored() {
                return !unstored.contains(result);
            }

            @Override
            public boolean isAcknowledged() {
                return !unstored.subList(delivered, unstored.size()).contains(result);
            }

            @Override
            public void awaitAcknowledged() {
                deliver(unstored.size());
                if (connect.isExactlyOnce()) {
                    commit();
                }
            }

            @Override
            public void awaitStored() {
                commit();
            }
        };
    }

    @Override
    public Map<Map<String, String>, Map<String, Object>> storedOffsets(Collection<Map<String, String>> keys) {
        Map<Map<String, String>, Map<String, Object>> found = new HashMap<>();
        for (Map<String, String> key : keys) {
            if (!connect.offsets.getOrDefault(key, Map.of()).isEmpty()) {
                found.put(key, connect.offsets.get(key));
            }
        }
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
        return Clock.offset(connect.site.clock, connect.workerClockError);
    }

    @Override
    public void pause(Duration duration) throws InterruptedException {
        throw new Paused();
    }

    @Override
    public Metrics metrics() {
        return metrics;
    }

    @Override
    public boolean storesPayloads() {
        return connect.settings.containsKey("payload.store");
    }

    @Override
    public Pointer store(Payload payload) throws InterruptedException {
        try (InputStream content = payload.source().open()) {
            return new Pointer(
                    URI.create("file:///unused"), content.readAllBytes().length, "", payload.contentType(), "identity");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public Hook onStop(AutoCloseable cancel) {
        return () -> {};
    }

    @Override
    public Map<String, String> settings() {
        return connect.settings;
    }

    @Override
    public int taskIndex() {
        return index;
    }

    @Override
    public int taskCount() {
        return count;
    }

    @Override
    public String topic(String name) {
        return "jira." + name;
    }

    @Override
    public List<Schedule> schedules() {
        return List.of();
    }

    @Override
    public JobContext context() {
        return this;
    }

    @Override
    public BatchOptions batch(Partition partition, BatchJob job) {
        batches.put(partition.name(), job);
        return new RecordedOptions();
    }

    @Override
    public void streaming(Partition partition, StreamingJob job) {
        streaming.put(partition.name(), job);
    }

    @Override
    public void repeat(String name, java.time.Duration interval, Jobs.Step step) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void restartAfterFreeze() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void trigger(String name, TriggerFunction function) {
        throw new UnsupportedOperationException("The Jira connector has no triggers of its own");
    }

    @Override
    public <T extends AutoCloseable> T closeOnStop(T resource) {
        return resource;
    }
}
