package io.headrace.ingest.connect;

import io.headrace.ingest.Jobs;
import io.headrace.ingest.runtime.TaskSettings;
import io.headrace.ingest.settings.Problems;
import io.headrace.ingest.settings.StrayKeys;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigValue;
import org.apache.kafka.connect.source.SourceConnector;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A source connector whose tasks are {@link JobTask}s. A subclass need only name its task class. */
public abstract class JobConnector extends SourceConnector {
    private static final String TASK_INDEX = "headrace.task.index";
    private static final String TASK_COUNT = "headrace.task.count";
    private static final String SECRET_KEYS = "headrace.task.secret.keys";

    private static final Logger LOG = LoggerFactory.getLogger(JobConnector.class);

    private Map<String, String> settings = Map.of();

    static String versionOf(Class<?> type) {
        return Objects.toString(type.getPackage().getImplementationVersion(), "unknown");
    }

    @Override
    public String version() {
        return versionOf(getClass());
    }

    /** The shared settings. A subclass adds its own to these. */
    @Override
    public ConfigDef config() {
        return JobSettings.define(new ConfigDef());
    }

    /** Stray keys are reported whatever else is wrong, as they tend to be why. */
    @Override
    public Config validate(Map<String, String> candidate) {
        ConfigDef definition = config();
        Map<String, ConfigValue> values = new LinkedHashMap<>(definition.validateAll(candidate));
        Problems problems = new Problems();
        values.forEach((key, value) -> value.errorMessages().forEach(message -> problems.add(key, message)));
        Optional<JobSettings> shared = check(candidate, definition, problems);
        if (problems.isEmpty()) {
            problems.addAll(problems(candidate));
            problems.addAll(shared.orElseThrow().payloads().tryStore());
        }
        repeatThoseOfSecrets(problems, definition);
        problems.byKey().forEach((key, message) -> {
            ConfigValue value = values.computeIfAbsent(key, ConfigValue::new);
            if (value.errorMessages().isEmpty()) {
                LOG.warn("The setting {} is refused: {}", key, message);
            }
            value.errorMessages().clear();
            value.addErrorMessage(message);
        });
        return new Config(new ArrayList<>(values.values()));
    }

    /**
     * A 4.4 worker hides from its reply the message on a key whose value is a reference, as a secret's usually is. So
     * messages are logged too, and that of a secret is repeated on the connector's first setting.
     */
    private static void repeatThoseOfSecrets(Problems problems, ConfigDef definition) {
        String first = definition.configKeys().keySet().iterator().next();
        for (String key : SecretReferences.secretKeys(definition)) {
            Optional.ofNullable(problems.byKey().get(key))
                    .ifPresent(message -> problems.add(first, "See " + key + ": " + message));
        }
    }

    /** Which unknown keys are mistakes, besides those that nearly spell a setting. */
    protected StrayKeys strayKeys() {
        return StrayKeys.NONE;
    }

    /** Further checks, such as against the source, as messages by key. Asked only once each setting is well formed. */
    protected Map<String, String> problems(Map<String, String> candidate) {
        return Map.of();
    }

    /** Reads the shared settings, and notes the mistakes that no single setting's syntax shows. */
    private Optional<JobSettings> check(Map<String, String> given, ConfigDef definition, Problems problems) {
        Optional<JobSettings> shared = JobSettings.read(given, problems);
        problems.addAll(strayKeys().in(given, definition));
        problems.addAll(SecretReferences.unresolved(given, SecretReferences.secretKeys(definition)));
        return shared;
    }

    @Override
    public void start(Map<String, String> given) {
        Problems problems = new Problems();
        check(given, config(), problems);
        problems.throwIfAny();
        settings = Collections.unmodifiableMap(new HashMap<>(given));
    }

    /** The settings that the connector was started with. */
    protected final Map<String, String> settings() {
        return settings;
    }

    /** How many tasks the work can use. One, unless the tasks divide it by {@link Jobs#taskIndex}. */
    protected int taskCount(int maxTasks) {
        return 1;
    }

    /** Every task gets every setting under its own key, which keeps a reference to a secret a reference. */
    @Override
    public List<Map<String, String>> taskConfigs(int maxTasks) {
        int count = Math.min(maxTasks, taskCount(maxTasks));
        return IntStream.range(0, count)
                .mapToObj(index -> {
                    Map<String, String> task = new HashMap<>(settings);
                    task.put(TASK_INDEX, Integer.toString(index));
                    task.put(TASK_COUNT, Integer.toString(count));
                    task.put(SECRET_KEYS, String.join(",", SecretReferences.secretKeys(config())));
                    return task;
                })
                .toList();
    }

    /** Reads what {@link #taskConfigs} wrote. */
    static TaskSettings taskSettings(Map<String, String> given) {
        Problems problems = new Problems();
        // Each worker resolves references for itself, so the connector's check does not speak for this one.
        problems.addAll(SecretReferences.unresolved(
                given, List.of(given.getOrDefault(SECRET_KEYS, "").split(",", -1))));
        problems.throwIfAny();
        return new TaskSettings(
                Collections.unmodifiableMap(new HashMap<>(given)),
                JobSettings.from(given),
                Integer.parseInt(given.getOrDefault(TASK_INDEX, "0")),
                Integer.parseInt(given.getOrDefault(TASK_COUNT, "1")));
    }

    @Override
    public void stop() {}
}
