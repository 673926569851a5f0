package io.headrace.jethro;

import static io.headrace.jethro.Rig.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.headrace.simulator.jethro.Fault;
import io.headrace.simulator.jethro.Fault.Kind;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunsTest {
    private static final String READ = "^SELECT \\* .*ORDER BY";

    @AutoClose
    private final Rig rig = new Rig().table(3000, "VARCHAR", "'v' || n");

    @Test
    void theStoredPlanSurvivesNewRowsAndAnotherTaskCount() {
        rig.splitBy("id", 2)
                .server
                .inject(new Fault(Kind.HOLD, READ).afterRows(1200).times(2));
        rig.start().until(() -> rig.records().size() == 2000);

        rig.load("INSERT INTO t SELECT x, 'new' FROM SYSTEM_RANGE(3001, 4000) r(x)")
                .set("tasks.max", "2")
                .run();

        assertThat(rig.column("id").stream().sorted().toList()).isEqualTo(ids(4000));
        assertThat(rig.lastRun()).containsEntry("rows.0", "1500").containsEntry("rows.1", "2500");
    }

    @Test
    void tasksOnDifferentWorkersAgreeThroughOffsetsAlone() {
        List<Map<String, String>> tasks =
                rig.splitBy("id", 2).set("tasks.max", "2").taskConfigs();
        // Under another name, a task sees nothing of the first one's memory.
        tasks.get(1).put("name", "elsewhere-" + rig.settings.get("name"));
        tasks.forEach(task -> rig.worker.start(new JethroSourceTask(), task));

        assertThat(rig.untilFirings(1).column("id").stream().sorted().toList()).isEqualTo(ids(3000));
    }

    @Test
    void tasksOfOneWorkerDoNotWaitForOffsetsToBeStored() {
        List<JethroSourceTask> tasks = List.of(new JethroSourceTask(), new JethroSourceTask());
        List<Map<String, String>> settings =
                rig.splitBy("id", 2).set("tasks.max", "2").taskConfigs();
        rig.worker.start(tasks.get(0), settings.get(0));
        rig.worker.start(tasks.get(1), settings.get(1));

        await().atMost(Duration.ofMinutes(2))
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(1))
                .until(() -> {
                    for (JethroSourceTask task : tasks) {
                        for (SourceRecord record : task.poll()) {
                            rig.worker.acknowledge(task, record);
                        }
                    }
                    return !rig.events("run-finished").isEmpty();
                });

        assertThat(rig.records()).hasSize(3000);
        assertThat(rig.worker.offsets()).isEmpty();
    }

    @Test
    void aChangedQueryStartsAnUnfinishedRunOver() {
        rig.splitBy("id", 1).server.inject(new Fault(Kind.HOLD, READ).afterRows(1200));
        rig.start().until(() -> rig.records().size() == 1000);

        rig.set("import.query", "SELECT id FROM t WHERE id <= 1500").run();

        assertThat(rig.column("id").subList(1000, 2500)).isEqualTo(ids(1500));
    }

    @Test
    void anInterruptedRunIsFinishedBeforeATriggeredOne() {
        rig.splitBy("id", 1).set("import.query", "SELECT * FROM t WHERE id <= ${last}", "parameters", "last=2000");
        rig.server.inject(new Fault(Kind.HOLD, READ).afterRows(1200));
        rig.start().until(() -> rig.records().size() == 1000);

        rig.set("trigger.parameters", "last=5").trigger("now");

        assertThat(rig.events("run-finished"))
                .extracting(run -> run.get("rows"))
                .containsExactly("2000", "5");
        assertThat(rig.records()).hasSize(2005);
    }

    @Test
    void aGivenBoundingQueryLimitsWhatIsRead() {
        rig.splitBy("t.id", 2)
                .set(
                        "import.query",
                        "SELECT v FROM t WHERE $CONDITIONS",
                        "bounding.query",
                        "SELECT 5, 7 FROM t LIMIT 1");

        assertThat(rig.run().column("v")).containsExactlyInAnyOrder("v5", "v6", "v7");
        assertThat(rig.records().get(0).valueSchema().fields()).hasSize(1);
    }

    @Test
    void theSplitColumnMayBeAnAlias() {
        rig.splitBy("Twice", 3)
                .set("import.query", "SELECT a.id, a.id * 2 twice FROM t a WHERE a.id < 10 AND $CONDITIONS");

        assertThat(rig.run().column("id")).containsExactlyInAnyOrderElementsOf(ids(9));
    }

    @Test
    void theSplitColumnMayComeFromAStarInAJoin() {
        rig.load("CREATE TABLE u (id INTEGER)", "INSERT INTO u VALUES (1), (2), (3)")
                .splitBy("id", 2)
                .set("import.query", "SELECT t.* FROM t JOIN u ON t.id = u.id WHERE $CONDITIONS");

        assertThat(rig.run().column("id")).containsExactlyInAnyOrder(1, 2, 3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "DISTINCT"})
    void anUnsplitQueryKeepsItsOrder(String distinct) {
        rig.set("import.query", "SELECT " + distinct + " id FROM t WHERE id < 4 ORDER BY id DESC");

        assertThat(rig.run().column("id")).containsExactly(3, 2, 1);
    }

    @Test
    void incrementalRunsLaterReadWhatTheBoundsKeptOut() {
        rig.splitBy("id", 2).set("incremental.column", "id", "bounding.query", "SELECT 1, ${last} FROM t LIMIT 1");

        rig.set("parameters", "last=7")
                .trigger("1")
                .set("parameters", "last=12")
                .trigger("2");

        assertThat(rig.column("id")).containsExactlyInAnyOrderElementsOf(ids(12));
    }

    @Test
    void anotherQueryDoesNotInheritTheHighestValue() {
        rig.load("CREATE TABLE u AS SELECT 1 id")
                .set("incremental.column", "id")
                .trigger("1");

        assertThat(rig.set("import.query", "SELECT * FROM u").trigger("2").lastRun())
                .containsEntry("rows", "1");
    }

    @Test
    void aFailedRunIsResumedThoughItsTriggerHasMovedOn() {
        rig.set("trigger.query", "SELECT MAX(id) FROM t", "import.query", "SELECT id FROM t WHERE id = ${value}");
        rig.server.inject(new Fault(Kind.REJECT, "id = 3000"));
        assertThat(rig.failure()).contains("Simulated failure");

        assertThat(rig.load("INSERT INTO t VALUES (3001, 'new')").run().column("id"))
                .containsExactly(3000, 3001);
    }

    @Test
    void parametersStayValues() {
        rig.load("INSERT INTO t VALUES (0, 'x'' OR ''1''=''1')")
                .set("import.query", "SELECT id FROM t WHERE v = ${who} AND ${day} = '2026-02-03'")
                .set("trigger.parameters", "who=\"x' OR '1'='1\"; day=2026-02-03");

        assertThat(rig.trigger("1").column("id")).containsExactly(0);
    }

    @Test
    void aChangedValueTriggersOneRun() {
        rig.set(
                        "trigger.query",
                        "SELECT MAX(id) FROM t",
                        "trigger.interval",
                        "20ms",
                        "import.query",
                        "SELECT id FROM t WHERE id = ${value}")
                .run();
        rig.load("INSERT INTO t VALUES (3001, 'new')").untilFirings(2);

        long checks = rig.sent("MAX(id)");
        rig.start().until(() -> rig.sent("MAX(id)") > checks + 5);

        assertThat(rig.column("id")).containsExactly(3000, 3001);
    }

    @Test
    void aServerThatKeepsDroppingConnectionsFailsTheRun() {
        rig.splitBy("id", 1)
                .set("max.retries", "1")
                .server
                .inject(new Fault(Kind.CUT, READ).afterRows(1).times(100));

        assertThat(rig.failure()).contains("Connection with server was lost");
        assertThat(rig.sent("ORDER BY")).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"HOLD_BEFORE, 0", "HOLD, 1500"})
    void theTimeoutCancelsASilentQuery(Kind kind, int rows) {
        rig.splitBy("id", 1).set("query.timeout", "1s").server.inject(new Fault(kind, READ).afterRows(rows));

        assertThat(rig.failure()).contains("query.timeout");
        await().atMost(Duration.ofMinutes(2)).until(() -> rig.server.runningQueries() == 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"HOLD_BEFORE", "HOLD", "BUSY"})
    void stoppingCancelsTheQueryAndEndsTheDriversThreads(Kind kind) {
        Fault fault = rig.splitBy("id", 1)
                .server
                .inject(new Fault(kind, READ).afterRows(10).times(Integer.MAX_VALUE));
        rig.start().until(fault::reached).worker.stopTasks();

        await().atMost(Duration.ofMinutes(2)).untilAsserted(() -> {
            assertThat(rig.server.runningQueries()).isZero();
            assertThat(Thread.getAllStackTraces().keySet())
                    .noneMatch(thread -> thread.getName().startsWith("jethro-driver"));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"DROP", "RESET"})
    void aSocketThatBreaksDuringLoginIsRetried(Kind kind) {
        Fault login = rig.server.inject(new Fault(kind, "SHOW VERSION"));

        assertThat(rig.run().records()).hasSize(3000);
        assertThat(login.reached()).isTrue();
    }

    @Test
    void theTimeoutFreesEverySplitOfASilentServer() {
        rig.splitBy("id", 16)
                .set("query.timeout", "1s")
                .server
                .inject(new Fault(Kind.HOLD, READ).afterRows(5).times(16));

        assertThat(rig.failure()).contains("query.timeout");
    }

    @Test
    void eachMissedNightIsImported() {
        rig.set(
                "import.query",
                "SELECT ${previous_day} AS night FROM t WHERE id = 1",
                "schedules",
                "nightly",
                "schedule.nightly.cron",
                "0 0 0 * * ?");
        rig.start().until(() -> !rig.worker.offsets().isEmpty()).worker.stopTasks();
        var stored = rig.worker.offsets().entrySet().iterator().next();
        Map<String, Object> earlier = new HashMap<>(stored.getValue());
        Instant down = Instant.parse((String) earlier.get("last")).minus(Duration.ofDays(3));
        earlier.put("last", down.toString());
        stored.setValue(earlier);

        LocalDate first = LocalDate.ofInstant(down, ZoneOffset.UTC);
        assertThat(rig.start().untilFirings(3).column("night"))
                .startsWith(
                        first.toString(),
                        first.plusDays(1).toString(),
                        first.plusDays(2).toString());
    }

    @Test
    void stoppingDoesNotWaitForALoginThatHangs() {
        Fault login = rig.server.inject(new Fault(Kind.HOLD_BEFORE, "SHOW VERSION"));
        rig.start().until(login::reached).worker.stopTasks();

        String ownThreads = "headrace-" + rig.settings.get("name");
        await().atMost(Duration.ofMinutes(2))
                .until(() -> Thread.getAllStackTraces().keySet().stream()
                        .filter(thread -> thread.getName().startsWith(ownThreads))
                        .allMatch(RunsTest::isSigningIn));
        assertThat(rig.run().records()).hasSize(3000);
    }

    /** Nothing can end that thread before the server answers. */
    private static boolean isSigningIn(Thread thread) {
        return Arrays.stream(thread.getStackTrace())
                .anyMatch(frame -> frame.getMethodName().equals("signIn"));
    }

    @Test
    void anOffsetOfAnotherFormatIsRefused() {
        rig.worker.offsets().put(Map.of("state", "run"), Map.of("version", 2L));

        assertThat(rig.failure()).contains("format version 2");
    }
}
