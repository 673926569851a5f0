package io.headrace.ingest.connect;

import io.headrace.ingest.Jobs;
import io.headrace.ingest.payload.PayloadSettings;
import io.headrace.ingest.settings.StrayKeys;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.source.SourceConnector;

/** A source connector whose tasks are {@link JobTask}s. A subclass need only name its task class. */
public abstract class JobConnector extends SourceConnector {
    static final String TASK_INDEX = "headrace.task.index";
    static final String TASK_COUNT = "headrace.task.count";
    static final String SECRET_KEYS = "headrace.task.secret.keys";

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
        Findings findings = new Findings(config(), candidate);
        findings.add(JobSettings.problems(candidate));
        findings.add(overlooked(candidate));
        if (findings.isEmpty()) {
            findings.add(problems(candidate));
            findings.add(PayloadSettings.tryStore(JobSettings.parse(candidate)));
        }
        return findings.toConfig();
    }

    /** Which unknown keys are mistakes, besides those that nearly spell a setting. */
    protected StrayKeys strayKeys() {
        return StrayKeys.NONE;
    }

    /** Further checks, such as against the source, as messages by key. Asked only once each setting is well formed. */
    protected Map<String, String> problems(Map<String, String> candidate) {
        return Map.of();
    }

    /** Mistakes that parsing does not notice. */
    private Map<String, String> overlooked(Map<String, String> given) {
        ConfigDef definition = config();
        Map<String, String> problems = new LinkedHashMap<>(strayKeys().in(given, definition));
        problems.putAll(SecretReferences.unresolved(given, SecretReferences.secretKeys(definition)));
        return problems;
    }

    @Override
    public void start(Map<String, String> given) {
        Map<String, String> problems = overlooked(given);
        if (!problems.isEmpty()) {
            throw new ConfigException(String.join("\n", problems.values()));
        }
        JobSettings.from(given);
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

    @Override
    public void stop() {}
}
