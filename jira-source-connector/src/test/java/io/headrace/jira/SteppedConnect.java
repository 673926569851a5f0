package io.headrace.jira;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.metrics.Metric;
import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.config.JiraConfig;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.IssueEdit;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.testkit.DeliveryMode;
import io.headrace.testkit.SteppedWorker;
import io.headrace.testkit.WorkerClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Struct;

/** The connector's real jobs on a simulated site, run one step at a time, with topics and offsets in memory. */
public final class SteppedConnect {
    private static final String EXACTLY_ONCE = "exactly.once.support";

    public final InProcessSite site;
    public final SteppedWorker worker;
    public final Map<String, String> settings;
    public final Map<Map<String, String>, Map<String, Object>> offsets;
    public final List<IngestionRecord> log;
    public final List<String> events = new ArrayList<>();

    private final Map<Map<String, String>, JiraConfig> parsed = new ConcurrentHashMap<>();
    private boolean undeclared;

    public Consumer<IngestionRecord> onRecord = record -> {};
    public Duration workerClockError = Duration.ZERO;
    public List<SteppedTask> tasks = List.of();

    /** The worker is exactly-once as long as {@code exactly.once.support} is {@code required}, as it is at first. */
    public SteppedConnect(InProcessSite site, String... overrides) {
        this.site = site;
        settings = site.settings("topic.prefix", "jira", EXACTLY_ONCE, "required");
        set(overrides);
        WorkerClock clock = new WorkerClock(site.clock, site.clock::advance, () -> workerClockError);
        worker = new SteppedWorker(mode(), clock, settings, this::register);
        offsets = worker.offsets().stored();
        log = worker.broker().log();
        worker.broker().onRecord(record -> onRecord.accept(record));
        worker.broker().onEvent(event -> events.add(event.event() + " " + event.details()));
    }

    /** Sets a task up, on this worker or one with real threads. */
    void register(Jobs jobs) throws InterruptedException {
        JiraJobs.register(jobs, config(), site.worker);
    }

    public static SteppedConnect on(JiraSimulator.Builder site, String... overrides) {
        return new SteppedConnect(new InProcessSite(site), overrides).start(1);
    }

    /** A connector that has loaded a site of this many issues. */
    public static SteppedConnect loaded(Deployment deployment, int issues, String... overrides) {
        SteppedConnect connect = on(JiraSimulator.builder(deployment).issues(issues), overrides);
        connect.run();
        return connect;
    }

    public JiraSimulator jira() {
        return site.simulator;
    }

    /** Edits an issue, and lets enough time pass that its date is settled. */
    public void edit(long id, Consumer<IssueEdit> change) {
        jira().site().edit(id, change);
        site.clock.advance(Duration.ofSeconds(10));
    }

    public double metric(Metric metric) {
        return metric(metric, "");
    }

    public double metric(Metric metric, String tag) {
        return tasks.stream()
                .mapToDouble(task -> task.metrics().value(metric, tag))
                .sum();
    }

    /** Takes effect at the next start. */
    public SteppedConnect set(String... keysAndValues) {
        for (int i = 0; i < keysAndValues.length; i += 2) {
            settings.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        return this;
    }

    public JiraConfig config() {
        return parsed.computeIfAbsent(new HashMap<>(settings), JiraConfig::from);
    }

    public boolean isExactlyOnce() {
        return "required".equals(settings.get(EXACTLY_ONCE));
    }

    /** Moves to another kind of worker, at the next start. */
    public SteppedConnect mode(DeliveryMode mode) {
        undeclared = mode == DeliveryMode.UNDECLARED_EXACTLY_ONCE;
        settings.compute(EXACTLY_ONCE, (key, old) -> mode == DeliveryMode.EXACTLY_ONCE ? "required" : null);
        worker.mode(mode);
        return this;
    }

    private DeliveryMode mode() {
        if (isExactlyOnce()) {
            return DeliveryMode.EXACTLY_ONCE;
        }
        return undeclared ? DeliveryMode.UNDECLARED_EXACTLY_ONCE : DeliveryMode.AT_LEAST_ONCE;
    }

    /** Stops the running tasks cleanly, and makes new ones, which set themselves up at their first step. */
    public SteppedConnect start(int taskCount) {
        worker.mode(mode());
        tasks = worker.start(taskCount).stream().map(SteppedTask::new).toList();
        return this;
    }

    public void crash(RandomGenerator random) {
        worker.crash(random);
        tasks = List.of();
    }

    /** A kill after Kafka got the records of an at-least-once worker, and before their offsets were stored. */
    public void crashBeforeFlush() {
        worker.crashBeforeFlush();
        tasks = List.of();
    }

    /** One turn of the jobs that read issues, and the records that it sent. */
    public List<IngestionRecord> run() {
        return sentBy(task -> {
            task.poll();
            task.lookBack();
        });
    }

    public List<IngestionRecord> runAfter(Duration time) {
        site.clock.advance(time);
        return run();
    }

    public List<IngestionRecord> poll() {
        return sentBy(SteppedTask::poll);
    }

    /** One round of the catalogue. */
    public List<IngestionRecord> round() {
        return sentBy(SteppedTask::round);
    }

    /** Takes a step in every task, and lets the rows that wait for a flush go too. */
    public List<IngestionRecord> sentBy(Consumer<SteppedTask> step) {
        return worker.sentBy(() -> tasks.forEach(step.andThen(SteppedTask::drain)));
    }

    public Map<Struct, Struct> compacted(String stream) {
        Map<Struct, Struct> latest = new LinkedHashMap<>();
        worker.broker()
                .compacted("jira." + stream)
                .forEach((key, record) -> latest.put((Struct) key, (Struct) record.value()));
        return latest;
    }

    public List<Long> issueIds() {
        return compacted("issues").keySet().stream()
                .map(key -> key.getInt64("id"))
                .sorted()
                .toList();
    }

    public Struct issue(long id) {
        return compacted("issues").values().stream()
                .filter(issue -> issue.getInt64("id") == id)
                .findAny()
                .orElseThrow();
    }

    /** As text: each record, event and offset, and each line of what was logged. */
    List<String> everythingWritten(String logged) {
        return Stream.of(log, events, offsets.entrySet(), logged.lines().toList())
                .flatMap(items -> items.stream().map(Object::toString))
                .toList();
    }

    /** Records as their operation and id, and a tombstone's reason: {@code update 10003}, {@code delete 10004 gone}. */
    public static List<String> summary(List<IngestionRecord> records) {
        return records.stream()
                .map(record -> (record.headers().get("headrace.op") + " " + id(record) + " "
                                + record.headers().getOrDefault("headrace.delete.reason", ""))
                        .strip())
                .toList();
    }

    public static long id(IngestionRecord record) {
        return ((Struct) record.key()).getInt64("id");
    }
}
