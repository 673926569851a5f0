package io.headrace.jethro;

import static io.headrace.jethro.Rig.ids;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.simulator.jethro.Fault;
import io.headrace.simulator.jethro.Fault.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ActionsTest {
    private static final String READ = "^SELECT \\* .*ORDER BY";
    private static final String LOG = "INSERT INTO log VALUES (1)";

    @AutoClose
    private final Rig rig = new Rig()
            .table(30, "INTEGER", "n")
            .load("CREATE TABLE log (n INTEGER)")
            .splitBy("id", 2);

    @Test
    void renameExportDropDrainsATable() {
        rig.set("action.command", "ALTER TABLE t RENAME TO outgoing; CREATE TABLE t (id INTEGER, v INTEGER);")
                .set(
                        "import.query",
                        "SELECT * FROM outgoing WHERE $CONDITIONS",
                        "post.run.query",
                        "DROP TABLE outgoing");
        assertThat(rig.problems()).isEmpty();

        rig.run().load("INSERT INTO t VALUES (31, 0)").trigger("next");

        assertThat(rig.column("id")).containsExactlyInAnyOrderElementsOf(ids(31));
        assertThat(rig.sent("DROP TABLE")).isEqualTo(2);
    }

    @Test
    void anActionRunsAloneWithItsParameters() {
        rig.set(
                "import.query",
                null,
                "split.by",
                null,
                "action.command",
                "INSERT INTO log VALUES (1-${n})",
                "parameters",
                "n=-4");

        assertThat(rig.run().lastRun()).containsEntry("outcome", "success").containsEntry("rows", "0");
        assertThat(rig.sent("INSERT INTO log VALUES (1-(-4))")).isOne();
    }

    @ParameterizedTest
    @CsvSource({
        "success, false, 1",
        "success, true, 0",
        "Failure, false, 0",
        "FAILURE, true, 1",
        "completion, false, 1",
        "completion, true, 1"
    })
    void theConditionDecides(String condition, boolean splitFails, int commands) {
        rig.set("post.run.query", LOG, "post.run.condition", condition);
        rig.server.inject(new Fault(Kind.FAIL, READ).afterRows(5).times(splitFails ? 1 : 0));

        assertThat(rig.failure()).contains(splitFails ? "Simulated failure" : "no failure");
        assertThat(rig.sent(LOG)).isEqualTo(commands);
        assertThat(rig.lastRun()).containsEntry("outcome", splitFails ? "failure" : "success");
    }

    @Test
    void aRestartResumesAFailedRunWithoutItsActionOrFinishedSplits() {
        rig.set("action.command", LOG).server.inject(new Fault(Kind.FAIL, READ).afterRows(5));
        assertThat(rig.failure()).contains("Split", "Simulated failure");

        assertThat(rig.run().column("id")).containsExactlyInAnyOrderElementsOf(ids(30));
        assertThat(rig.sent(LOG)).isOne();
    }

    @Test
    void aRunWhoseFailureQueryRanStaysFailedUntilANewTrigger() {
        rig.set("post.run.query", LOG, "post.run.condition", "failure")
                .server
                .inject(new Fault(Kind.FAIL, READ).afterRows(5));
        rig.failure();

        assertThat(rig.failure()).contains("Simulated failure", "trigger.id");
        assertThat(rig.trigger("new").lastRun()).containsEntry("outcome", "success");
        assertThat(rig.sent(LOG)).isOne();
    }

    @ParameterizedTest
    @CsvSource({"bounding.query, 'SELECT MIN(id), MAX(id) FROM t'", "post.run.condition, completion"})
    void rowsLoadedMeanwhileAreNotTruncatedUnread(String key, String value) {
        rig.set("post.run.query", "TRUNCATE TABLE t", key, value);
        rig.start().until(() -> rig.records().size() == 30).load("INSERT INTO t VALUES (31, 0)");

        assertThat(rig.failure()).contains("30 rows were read, but the query now gives 31");
        assertThat(rig.sent("TRUNCATE")).isZero();
        assertThat(rig.trigger("again").column("id")).contains(31);
        assertThat(rig.sent("TRUNCATE")).isOne();
    }

    @ParameterizedTest
    @CsvSource({
        "action.command, ran, 1",
        "action.command, not-run, 2",
        "post.run.query, RAN, 1",
        "post.run.query, not run, 2"
    })
    void aCommandInDoubtWaitsForTheOperator(String key, String verdict, int commands) {
        rig.set(key, LOG).server.inject(new Fault(Kind.CUT, "INSERT"));
        assertThat(rig.failure()).contains(key + " may or may not have run");

        Matcher id = Pattern.compile("ran:([0-9a-f-]{36})")
                .matcher(rig.set("trigger.id", "impatient").failure());
        assertThat(id.find()).isTrue();
        assertThat(rig.sent(LOG)).isOne();

        rig.set("trigger.id", null, "action.resolved", verdict + ":" + id.group(1))
                .run();
        assertThat(rig.sent(LOG)).isEqualTo(commands);
        assertThat(rig.column("id")).containsExactlyInAnyOrderElementsOf(ids(30));
    }

    @Test
    void aFailureReportedLateIsNoticed() {
        rig.set("action.command", LOG).server.inject(new Fault(Kind.FAIL, "INSERT"));

        assertThat(rig.failure()).contains("Simulated failure", "may or may not have run");
        assertThat(rig.records()).isEmpty();
    }

    @Test
    void aRejectedCommandCanBeCorrected() {
        assertThat(rig.set("action.command", "TRUNCATE TABLE lgo").failure()).contains("action.command", "lgo");

        assertThat(rig.set("action.command", "TRUNCATE TABLE log").run().records())
                .hasSize(30);
    }

    @Test
    void aCommandWaitsUntilItsStartIsStoredAndAStopMeanwhileLeavesNoDoubt() throws InterruptedException {
        rig.set("post.run.query", LOG, "heartbeat.interval", "50ms");
        var task = new JethroSourceTask();
        rig.worker.start(task, rig.settings);
        List<SourceRecord> unstored = new ArrayList<>();
        for (int idlePolls = 0;
                idlePolls < 4;
                idlePolls += rig.events("action-started").size()) {
            for (SourceRecord record : task.poll()) {
                rig.worker.acknowledge(task, record);
                unstored.add(record);
            }
        }
        assertThat(rig.records()).hasSize(30);
        assertThat(rig.sent(LOG)).isZero();

        rig.worker.stopTasks();
        unstored.forEach(rig.worker::store);

        assertThat(rig.run().records()).hasSize(30);
        assertThat(rig.sent(LOG)).isOne();
    }
}
