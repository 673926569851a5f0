package io.headrace.ingest.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.ConfigValue;
import org.apache.kafka.connect.connector.Task;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobConnectorTest {
    private final Map<String, String> settings =
            new HashMap<>(Map.of("topic.prefix", "test", "schedules", "n", "schedule.n.cron", "0 0 2 * * ?"));

    private final JobConnector connector = new JobConnector() {
        @Override
        public Class<? extends Task> taskClass() {
            return JobTask.class;
        }

        @Override
        public ConfigDef config() {
            return super.config().define("password", ConfigDef.Type.PASSWORD, null, ConfigDef.Importance.HIGH, "");
        }

        @Override
        protected int taskCount(int maxTasks) {
            return 2;
        }

        @Override
        protected Map<String, String> problems(Map<String, String> candidate) {
            return Map.of("source", "unreachable");
        }
    };

    private Map<String, String> errors() {
        return connector.validate(settings).configValues().stream()
                .filter(value -> !value.errorMessages().isEmpty())
                .collect(Collectors.toMap(
                        ConfigValue::name, value -> value.errorMessages().toString()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            topic.prefix          | a b              | letters, digits
            topic.prefix          | ' '              | is required
            errors.tolerance      | ' ALL'           | never reached Kafka
            schedule.n.cron       | 0 2 * * *        | 5 fields
            schedule.n.cron       | 0 0 25 * * ?     | 25
            schedule.n.cron       | 0 0 2 30 2 ?     | never fires
            schedule.n.cron       | ' '              | is required
            schedule.n.timezone   | Mars/Olympus     | Europe/Berlin
            schedule.n.timezone   | CST              | no single time zone
            schedule.n.parameters | limit            | name=value
            schedule.n.timezon    | UTC              | schedule.n.timezone
            schedule.other.cron   | 0 0 2 * * ?      | must be listed
            trigger.function      | no.Such          | lib folder
            trigger.function      | java.lang.String | must implement
            payload.store         | ftp://host/x     | file://
            payload.store         | file://var/x     | absolute path
            TRIGGER_ID            | 1                | Did you mean 'trigger.id'
            schedule              | n                | Did you mean 'schedules'
            trigger.interval.ms   | 5000             | Did you mean 'trigger.interval'
            hartbeat-intervall    | 5s               | Did you mean 'heartbeat.interval'
            payload.stor          | file:///x        | Did you mean 'payload.store'
            """)
    void aMistakeIsReportedOnItsKey(String key, String value, String message) {
        settings.put(key, value);

        assertThat(errors()).containsOnlyKeys(key);
        assertThat(errors().get(key)).contains(message);
        assertThatThrownBy(() -> connector.start(settings)).isInstanceOf(ConfigException.class);
    }

    @Test
    void theSourceIsCheckedOnlyWhenAllElseIsWell() {
        assertThat(errors()).containsOnlyKeys("source");
    }

    @ParameterizedTest
    @ValueSource(strings = {"name", "tasks.max", "topic.creation.groups", "transaction.boundary", "trigger.folder"})
    void theKeysOfTheWorkerAndOfATriggerFunctionAreLeftAlone(String key) {
        settings.put(key, "1");

        assertThat(errors()).containsOnlyKeys("source");
    }

    @Test
    void aStoreThatCannotBeWrittenIsReported(@TempDir Path directory) throws IOException {
        Path file = Files.createFile(directory.resolve("file"));
        settings.put("payload.store", file.resolve("store").toString());

        assertThat(errors()).containsOnlyKeys("source", "payload.store");
        assertThat(errors().get("payload.store")).contains(file + " is not a directory");
    }

    @Test
    void aStoreThatCanBeMadePassesAndIsNotMade(@TempDir Path directory) {
        settings.put("payload.store", directory.resolve("new/store").toString());

        assertThat(errors()).containsOnlyKeys("source");
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void tasksGetEverySettingUnderItsOwnKey() {
        settings.put("password", "secret");
        connector.start(settings);

        assertThat(connector.taskConfigs(5))
                .allSatisfy(
                        task -> assertThat(task).containsAllEntriesOf(settings).hasSize(settings.size() + 3))
                .extracting(task -> JobConnector.taskSettings(task).index() + "/"
                        + JobConnector.taskSettings(task).count())
                .containsExactly("0/2", "1/2");
    }

    @Test
    void aTaskRefusesASecretThatItsOwnWorkerCouldNotResolve() {
        settings.put("password", "resolved where the connector runs");
        connector.start(settings);
        Map<String, String> elsewhere = new HashMap<>(connector.taskConfigs(1).get(0));
        elsewhere.put("password", "${env:PASSWORD}");

        assertThatThrownBy(() -> JobConnector.taskSettings(elsewhere))
                .hasMessageContainingAll("password", "did not resolve");
    }
}
