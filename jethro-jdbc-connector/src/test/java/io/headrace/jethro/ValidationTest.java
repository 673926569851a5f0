package io.headrace.jethro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.ingest.testing.Reference;
import io.headrace.simulator.jethro.JethroServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigValue;
import org.apache.kafka.connect.source.ExactlyOnceSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValidationTest {
    @AutoClose
    private final Rig rig = new Rig().table(3, "VARCHAR", "'x'").splitBy("id", 2);

    @Test
    void goodSettingsPassAndNoCommandIsSent() {
        rig.set(
                "action.command",
                "TRUNCATE TABLE t",
                "post.run.query",
                "TRUNCATE TABLE t",
                "bounding.query",
                "SELECT MIN(id), MAX(id) FROM t");

        assertThat(rig.problems()).isEmpty();
        assertThat(rig.sent("TRUNCATE")).isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "jethro.instance    | other                                                | jethro.instance    | Unknown instance",
                "jethro.instance    |                                                      | jethro.instance    | required",
                "jethro.host        |                                                      | jethro.host        | required",
                "jethro.host        | jdbc:JethroData://127.0.0.1/demo                     | jethro.host        | jdbc.url",
                "jethro.host        | 127.0.0.1, localhost                                 | jethro.host        | Use its name",
                "jethro.hots        | x                                                    | jethro.hots        | jethro.host",
                "incremental_column | id                                                   | incremental_column | 'incremental.column'",
                "instance           | demo                                                 | instance           | 'jethro.instance'",
                "splitBy            | id                                                   | splitBy            | split.by",
                "jdbc.driver.class  | com.example.Absent                                   | jdbc.driver.path   | copy the driver's jar",
                "jdbc.driver.class  | java.lang.String                                     | jdbc.driver.class  | not a JDBC driver",
                "jdbc.driver.path   | no-such-driver.jar                                   | jdbc.driver.path   | cannot read",
                "reference.name     | my sales                                             | reference.name     | letters",
                "import.query       | SELECT * FROM absent WHERE $CONDITIONS               | import.query       | absent",
                "import.query       | SELECT * FROM t                                      | import.query       | $CONDITIONS",
                "import.query       | TRUNCATE TABLE t                                     | import.query       | SELECT",
                "import.query       | SELECT * FROM t WHERE $CONDITIONS; DROP TABLE t      | import.query       | one statement",
                "import.query       | SELECT * FROM t WHERE NOT ($CONDITIONS)              | import.query       | Remove the NOT",
                "import.query       | SELECT * FROM t WHERE $CONDITIONS LIMIT 2            | import.query       | LIMIT",
                "import.query       | SELECT * FROM t WHERE id = ${n} AND $CONDITIONS      | import.query       | ${n} has no value",
                "import.query       | SELECT COUNT(*) n FROM t WHERE $CONDITIONS           | split.by           | its result has exactly once",
                "split.by           | di                                                   | split.by           | di",
                "split.by           |                                                      | split.by           | required",
                "bounding.query     | SELECT MIN(id) FROM t                                | bounding.query     | two columns",
                "bounding.query     | SELECT MIN(di), MAX(di) FROM t                       | bounding.query     | di",
                "incremental.column | v                                                    | incremental.column | VARCHAR",
                "key.columns        | idd                                                  | key.columns        | Did you mean 'id'",
                "csv.chunk.rows     | 10                                                   | payload.store      | required",
                "post.run.query     | DROP TABLE ${what}                                   | post.run.query     | ${what} has no value",
                "action.resolved    | yes                                                  | action.resolved    | ran:<id>",
                "trigger.query      | SELECT id FROM t                                     | trigger.query      | one number",
                "lineage.url        | http://user:pass@127.0.0.1/                          | lineage.url        | without credentials",
                "domain.entity      | isues                                                | domain.entity      | Did you mean 'issues'"
            })
    void aProblemIsPutOnTheKeyAtFault(String key, String value, String faulty, String problem) {
        assertThat(rig.set(key, value).problems())
                .containsOnlyKeys(faulty)
                .extractingByKey(faulty)
                .asString()
                .contains(problem);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "v AS title | no column id",
                "id, v AS titel | Did you mean 'title'",
                "id, v AS created_date | created_date is of type VARCHAR"
            })
    void aColumnThatDoesNotFitTheDomainTableIsNamed(String columns, String problem) {
        rig.set("domain.entity", "issues", "import.query", "SELECT " + columns + " FROM t WHERE $CONDITIONS");

        assertThat(rig.problems().get("domain.entity")).contains(problem);
    }

    /** A worker hides the message on a key whose value is a reference. */
    @ParameterizedTest
    @CsvSource({
        "jethro.password, wrong, Wrong user name or password",
        "jethro.password, ${vault:jethro:password}, provider",
        "jdbc.url, jdbc:h2:mem:, not both"
    })
    void aSecretsProblemIsRepeatedOnTheHost(String key, String value, String problem) {
        assertThat(rig.set(key, value).problems())
                .containsOnlyKeys(key, "jethro.host")
                .allSatisfy((faulty, message) -> assertThat(message).contains(problem));
    }

    @Test
    void anActionExcusesAMissingTableButNotAWrongAccount() {
        rig.set("action.command", "CREATE TABLE u (id INTEGER)", "import.query", "SELECT * FROM u WHERE $CONDITIONS")
                .set("schedules", "hourly", "schedule.hourly.cron", "0 0 * * * ?");
        assertThat(rig.problems()).isEmpty();

        assertThat(rig.set("jethro.username", "other").problems().get("jethro.password"))
                .contains("Wrong user name");
    }

    @Test
    void aStrayKeyIsReportedBesideWhatItLeavesMissing() {
        assertThat(rig.set("reference.name", null, "referenceName", "rows").problems())
                .containsOnlyKeys("reference.name", "referenceName");
    }

    @Test
    void aPartitionFilterMustSelectTheDataSet() {
        assertThat(rig.set("trigger.id", "1", "trigger.partitions", "other").problems())
                .containsOnlyKeys("trigger.partitions");
    }

    @Test
    void aServerThatIsDownIsBlamedOnTheHost() {
        try (JethroServer gone = JethroServer.start()) {
            rig.set("jethro.port", Integer.toString(gone.port()));
        }

        assertThat(rig.problems().get("jethro.host")).contains("Cannot sign in at 127.0.0.1:", "server is up");
    }

    @Test
    void aWorkingHostIsFoundAmongSeveral() {
        try (JethroServer other = JethroServer.start()) {
            // The driver refuses the usual spellings of loopback in a list.
            rig.set("jethro.host", "127.1:" + other.port() + "; 127.1");
        }

        assertThat(rig.problems()).isEmpty();
    }

    @Test
    void incrementalRunsRefuseWhatWouldLoseRows() {
        assertThat(rig.set("incremental.column", "id", "post.run.query", "TRUNCATE TABLE t")
                        .problems())
                .containsOnlyKeys("incremental.column");
        assertThat(rig.set("post.run.recount", "false").problems()).isEmpty();
        assertThat(rig.set("split.by", "v", "bounding.query", "SELECT MIN(v), MAX(v) FROM t")
                        .problems())
                .containsOnlyKeys("bounding.query");
    }

    @ParameterizedTest
    @ValueSource(strings = {"secret", "sec?ret", "sec=ret", "sec/ret"})
    void anAccountInTheUrlNeverReachesTheDriver(String password) {
        assertThat(rig.onUrl("jdbc:postgresql://app:" + password + "@127.0.0.1:" + rig.server.port() + "/db")
                        .problems()
                        .get("jdbc.url"))
                .contains("jethro.password")
                .doesNotContain(password);
    }

    @Test
    void theDriverCannotLoadLog4jsJndiLookup(@TempDir Path folder) throws IOException {
        String lookup = "org.apache.logging.log4j.core.lookup.JndiLookup";
        Path file = folder.resolve(lookup.replace('.', '/') + ".class");
        Files.createDirectories(file.getParent());
        Files.writeString(file, "Reading this would be a ClassFormatError");

        assertThat(rig.set("jdbc.driver.path", folder.toString(), "jdbc.driver.class", lookup)
                        .problems()
                        .get("jdbc.driver.path"))
                .contains("leads to no class");
    }

    @Test
    void aJethroUrlIsReadAsPeopleTypeIt() {
        assertThat(rig.onUrl(" jdbc:jethrodata://127.0.0.1/demo/ ").problems()).isEmpty();
    }

    @Test
    void errorsDoNotRepeatSecrets() {
        rig.onUrl("jdbc:h2:mem:;PASSWORD=url-secret;NO_SUCH_OPTION=account-secret")
                .set("jethro.password", "account-secret");

        assertThat(rig.problems().toString()).contains("Cannot sign in").doesNotContain("url-secret", "account-secret");
    }

    @Test
    void exactlyOnceIsDeclaredOnlyWhenTheSplitColumnIsTheKey() {
        var connector = new JethroSourceConnector();

        assertThat(connector.exactlyOnceSupport(rig.settings)).isEqualTo(ExactlyOnceSupport.UNSUPPORTED);
        assertThat(connector.exactlyOnceSupport(rig.set("key.columns", "id, v").settings))
                .isEqualTo(ExactlyOnceSupport.UNSUPPORTED);
        assertThat(connector.exactlyOnceSupport(rig.set("key.columns", "ID").settings))
                .isEqualTo(ExactlyOnceSupport.SUPPORTED);
        assertThat(connector.exactlyOnceSupport(rig.set("split.by", "t.\"id\"").settings))
                .isEqualTo(ExactlyOnceSupport.SUPPORTED);
        assertThat(connector.exactlyOnceSupport(rig.set("incremental.column", "v").settings))
                .isEqualTo(ExactlyOnceSupport.UNSUPPORTED);
    }

    @Test
    void aValueOfTheWrongTypeGetsOneComplaint() {
        var connector = new JethroSourceConnector();
        rig.set("key.columns", "id", "fetch.size", "x");

        assertThat(connector.validate(rig.settings).configValues())
                .flatExtracting(ConfigValue::errorMessages)
                .hasSize(1);
        assertThat(connector.exactlyOnceSupport(rig.settings)).isEqualTo(ExactlyOnceSupport.SUPPORTED);
    }

    @Test
    void offsetsCanBeDeletedButNotEdited() {
        var connector = new JethroSourceConnector();
        Map<Map<String, ?>, Map<String, ?>> offsets = new HashMap<>();
        offsets.put(Map.of("state", "run"), null);
        assertThat(connector.alterOffsets(rig.settings, offsets)).isTrue();

        offsets.put(Map.of("split", "0"), Map.of("state", "{}"));
        assertThatThrownBy(() -> connector.alterOffsets(rig.settings, offsets)).hasMessageContaining("trigger.id");
    }

    @Test
    void theSettingsPageIsCurrent() throws IOException {
        String heading =
                "# Jethro connector settings\n\nThis page is generated from the code. [Import by JDBC](jethro.md) explains how they work together.\n";

        Reference.check(
                Path.of(System.getProperty("headrace.root"), "docs", "jethro-settings.md"),
                heading + Reference.markdown(new JethroSourceConnector().config()));
    }

    @Test
    void aConnectUiIsOfferedChoicesAndShownWhatMatters() {
        ConfigDef definition = new JethroSourceConnector().config();
        Map<String, ConfigValue> values = definition.validateAll(rig.settings);

        assertThat(values.get("timestamp.precision").recommendedValues())
                .containsExactly("microseconds", "milliseconds");
        assertThat(values.get("domain.entity").recommendedValues()).contains("", "issues", "boards");
        assertThat(definition.configKeys().get("import.query").importance).isEqualTo(ConfigDef.Importance.HIGH);
    }
}
