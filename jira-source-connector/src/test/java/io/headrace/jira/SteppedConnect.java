package io.headrace.jira;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.metrics.Metric;
import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.config.JiraConfig;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.IssueEdit;
import io.headrace.simulator.jira.JiraSimulator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Struct;

/** The connector's real jobs on a simulated site, run one step at a time, with topics and offsets in memory. */
final class SteppedConnect {
    final InProcessSite site;
    final Map<String, String> settings;
    final Map<Map<String, String>, Map<String, Object>> offsets = new HashMap<>();
    final List<IngestionRecord> log = new ArrayList<>();
    final List<String> events = new ArrayList<>();
    /** Keys that an at-least-once crash left in a topic and not in the offsets. */
    final List<Object> unrecordedKeys = new ArrayList<>();

    private final Map<Map<String, String>, JiraConfig> parsed = new HashMap<>();

    Consumer<IngestionRecord> onRecord = record -> {};
    Duration workerClockError = Duration.ZERO;
    List<SteppedTask> tasks = List.of();

    SteppedConnect(InProcessSite site, String... overrides) {
        this.site = site;
        this.settings = site.settings("topic.prefix", "jira", "exactly.once.support", "required");
        set(overrides);
    }

    static SteppedConnect on(JiraSimulator.Builder site, String... overrides) {
        return new SteppedConnect(new InProcessSite(site), overrides).start(1);
    }

    /** A connector that has loaded a site of this many issues. */
    static SteppedConnect loaded(Deployment deployment, int issues, String... overrides) {
        SteppedConnect connect = on(JiraSimulator.builder(deployment).issues(issues), overrides);
        connect.run();
        return connect;
    }

    JiraSimulator jira() {
        return site.simulator;
    }

    /** Edits an issue, and lets enough time pass that its date is settled. */
    void edit(long id, Consumer<IssueEdit> change) {
        jira().site().edit(id, change);
        site.clock.advance(Duration.ofSeconds(10));
    }

    double metric(Metric metric) {
        return metric(metric, "");
    }

    double metric(Metric metric, String tag) {
        return tasks.stream()
                .mapToDouble(task -> task.metrics().value(metric, tag))
                .sum();
    }

    /** Takes effect at the next start. */
    SteppedConnect set(String... keysAndValues) {
        for (int i = 0; i < keysAndValues.length; i += 2) {
            settings.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        return this;
    }

    JiraConfig config() {
        return parsed.computeIfAbsent(new HashMap<>(settings), JiraConfig::from);
    }

    boolean isExactlyOnce() {
        return settings.get("exactly.once.support").equals("required");
    }

    /** Stops the running tasks cleanly, and makes new ones, which set themselves up at their first step. */
    SteppedConnect start(int taskCount) {
        tasks.forEach(SteppedTask::commit);
        tasks = IntStream.range(0, taskCount)
                .mapToObj(index -> new SteppedTask(this, index, taskCount))
                .toList();
        return this;
    }

    void crash(RandomGenerator random) {
        tasks.forEach(task -> task.crash(random));
        tasks = List.of();
    }

    /** One turn of every job, and the records that it sent. */
    List<IngestionRecord> run() {
        return sentBy(task -> {
            task.poll();
            task.lookBack();
        });
    }

    List<IngestionRecord> runAfter(Duration time) {
        site.clock.advance(time);
        return run();
    }

    List<IngestionRecord> poll() {
        return sentBy(SteppedTask::poll);
    }

    List<IngestionRecord> sentBy(Consumer<SteppedTask> step) {
        int before = log.size();
        for (SteppedTask task : tasks) {
            step.accept(task);
            task.commit();
        }
        return List.copyOf(log.subList(before, log.size()));
    }

    Map<Struct, Struct> compacted(String stream) {
        Map<Struct, Struct> latest = new LinkedHashMap<>();
        log.stream()
                .filter(record -> record.topic().equals("jira." + stream))
                .forEach(record -> latest.compute((Struct) record.key(), (key, old) -> (Struct) record.value()));
        return latest;
    }

    List<Long> issueIds() {
        return compacted("issues").keySet().stream()
                .map(key -> key.getInt64("id"))
                .sorted()
                .toList();
    }

    Struct issue(long id) {
        return compacted("issues").values().stream()
                .filter(issue -> issue.getInt64("id") == id)
                .findAny()
                .orElseThrow();
    }

    /** Records as their operation and id, and a tombstone's reason: {@code update 10003}, {@code delete 10004 gone}. */
    static List<String> summary(List<IngestionRecord> records) {
        return records.stream()
                .map(record -> (record.headers().get("headrace.op") + " " + id(record) + " "
                                + record.headers().getOrDefault("headrace.delete.reason", ""))
                        .strip())
                .toList();
    }

    static long id(IngestionRecord record) {
        return ((Struct) record.key()).getInt64("id");
    }
}
