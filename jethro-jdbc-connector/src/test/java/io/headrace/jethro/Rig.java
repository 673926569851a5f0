package io.headrace.jethro;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.headrace.ingest.testing.FakeWorker;
import io.headrace.simulator.jethro.JethroServer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.common.config.ConfigValue;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.SourceRecord;

/** The connector in an in-memory worker, reading table {@code t} of a stand-in server. */
public final class Rig implements AutoCloseable {
    public final JethroServer server = JethroServer.start();
    public final FakeWorker worker = new FakeWorker();
    public final Map<String, String> settings = new HashMap<>(Map.of(
            "name",
            "connector-" + UUID.randomUUID(),
            "topic.prefix",
            "p",
            "reference.name",
            "rows",
            "jethro.host",
            JethroServer.HOST,
            "jethro.port",
            Integer.toString(server.port()),
            "jethro.instance",
            JethroServer.INSTANCE,
            "jethro.username",
            JethroServer.USER,
            "jethro.password",
            JethroServer.PASSWORD,
            "jdbc.driver.path",
            JethroServer.driverPath().toString(),
            "import.query",
            "SELECT * FROM t WHERE $CONDITIONS"));

    /** Takes keys and values in turn. A null value removes its key. */
    public Rig set(String... pairs) {
        for (int i = 0; i < pairs.length; i += 2) {
            String value = pairs[i + 1];
            settings.compute(pairs[i], (key, old) -> value);
        }
        return this;
    }

    /** Reads an H2 database of its own, which these commands fill, through H2's driver. */
    public Rig onH2(String commands) {
        return onUrl("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1").set("action.command", commands);
    }

    public Rig onUrl(String url) {
        return set("jdbc.url", url, "jethro.host", null, "jethro.instance", null, "jdbc.driver.path", null);
    }

    public Rig load(String... commands) {
        server.load(commands);
        return this;
    }

    /** Fills {@code t} with ids from 1, and a column {@code v} computed from {@code n}, the id. */
    public Rig table(int rows, String type, String value) {
        return load(
                "CREATE TABLE t (id INTEGER, v " + type + ")",
                "INSERT INTO t SELECT n, " + value + " FROM SYSTEM_RANGE(1, " + rows + ") r(n)");
    }

    public Rig splitBy(String column, int splits) {
        return set("split.by", column, "num.splits", Integer.toString(splits));
    }

    /** Starts the tasks, or restarts them with the present settings. */
    public Rig start() {
        worker.stopTasks();
        taskConfigs().forEach(task -> worker.start(new JethroSourceTask(), task));
        return this;
    }

    public List<Map<String, String>> taskConfigs() {
        var connector = new JethroSourceConnector();
        connector.start(settings);
        return connector.taskConfigs(Integer.parseInt(settings.getOrDefault("tasks.max", "1")));
    }

    public Rig until(BooleanSupplier condition) {
        worker.pumpUntil(condition);
        return this;
    }

    public Rig untilFirings(int completed) {
        return until(() -> events("firing-completed").size() >= completed);
    }

    public Rig run() {
        int before = events("firing-completed").size();
        return start().untilFirings(before + 1);
    }

    public Rig trigger(String id) {
        return set("trigger.id", id).run();
    }

    /** Runs until a task fails, and gives its message. */
    public String failure() {
        ConnectException failure = catchThrowableOfType(ConnectException.class, this::run);
        return failure == null ? "no failure" : failure.getMessage();
    }

    public List<SourceRecord> records() {
        return worker.records("p.rows");
    }

    public List<Object> column(String field) {
        return records().stream()
                .map(record -> ((Struct) record.value()).get(field))
                .toList();
    }

    public List<Map<String, String>> events(String event) {
        return worker.events(event).stream()
                .map(value -> value.<String, String>getMap("details"))
                .toList();
    }

    public Map<String, String> lastRun() {
        List<Map<String, String>> runs = events("run-finished");
        return runs.get(runs.size() - 1);
    }

    public long sent(String fragment) {
        return server.statements().stream()
                .filter(sql -> sql.contains(fragment))
                .count();
    }

    public Map<String, String> problems() {
        return new JethroSourceConnector()
                .validate(settings).configValues().stream()
                        .filter(value -> !value.errorMessages().isEmpty())
                        .collect(Collectors.toMap(
                                ConfigValue::name,
                                value -> value.errorMessages().get(0)));
    }

    public static List<Object> ids(int last) {
        return IntStream.rangeClosed(1, last).<Object>mapToObj(id -> id).toList();
    }

    @Override
    public void close() {
        worker.close();
        server.close();
    }
}
