package io.headrace.ingest.connect;

import io.headrace.ingest.Jobs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigValue;
import org.apache.kafka.connect.source.SourceConnector;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A source connector whose tasks are {@link JobTask}s. A subclass need only name its task class. */
public abstract class JobConnector extends SourceConnector {
    private static final Logger LOG = LoggerFactory.getLogger(JobConnector.class);

    static final String TASK_INDEX = "headrace.task.index";
    static final String TASK_COUNT = "headrace.task.count";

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

    @Override
    public Config validate(Map<String, String> candidate) {
        Map<String, ConfigValue> values = new LinkedHashMap<>(config().validateAll(candidate));
        addProblems(values, JobSettings.problems(candidate));
        if (values.values().stream().allMatch(value -> value.errorMessages().isEmpty())) {
            Map<String, String> problems = problems(candidate);
            addProblems(values, problems);
            // A 4.4 worker hides from its reply the message on a key whose value is a reference.
            problems.forEach((key, message) -> LOG.warn("The setting {} is refused: {}", key, message));
        }
        return new Config(new ArrayList<>(values.values()));
    }

    /** Further checks, such as against the source, as messages by key. Asked only once each setting is well formed. */
    protected Map<String, String> problems(Map<String, String> candidate) {
        return Map.of();
    }

    private static void addProblems(Map<String, ConfigValue> values, Map<String, String> problems) {
        problems.forEach((key, message) -> {
            ConfigValue value = values.computeIfAbsent(key, ConfigValue::new);
            if (value.errorMessages().isEmpty()) {
                value.addErrorMessage(message);
            }
        });
    }

    @Override
    public void start(Map<String, String> given) {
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
                    return task;
                })
                .toList();
    }

    @Override
    public void stop() {}
}
