package io.headrace.jethro;

import io.headrace.ingest.connect.JobConnector;
import io.headrace.ingest.settings.SecretReferences;
import io.headrace.jethro.run.RunSettings;
import io.headrace.jethro.split.ImportSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.ConfigValue;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.ExactlyOnceSupport;

/** Imports a query's rows from Jethro, or another JDBC database, in parallel and resumably. */
public final class JethroSourceConnector extends JobConnector {
    @Override
    public Class<? extends Task> taskClass() {
        return JethroSourceTask.class;
    }

    @Override
    public ConfigDef config() {
        return RunSettings.definition();
    }

    /** Unknown keys are reported whatever else is wrong, as they tend to be why. */
    @Override
    public Config validate(Map<String, String> candidate) {
        List<ConfigValue> values = new ArrayList<>(super.validate(candidate).configValues());
        UnknownKeys.problems(candidate)
                .forEach((key, message) -> values.add(new ConfigValue(key, null, List.of(), List.of(message))));
        return new Config(values);
    }

    @Override
    protected Map<String, String> problems(Map<String, String> candidate) {
        return Validation.problems(candidate);
    }

    @Override
    public void start(Map<String, String> given) {
        Stream.of(UnknownKeys.problems(given), SecretReferences.unresolved(given, config()))
                .flatMap(problems -> problems.values().stream())
                .findFirst()
                .ifPresent(message -> {
                    throw new ConfigException(message);
                });
        RunSettings.from(given);
        super.start(RunSettings.withDefaults(given));
    }

    @Override
    protected int taskCount(int maxTasks) {
        return RunSettings.from(settings())
                .importing()
                .map(ImportSettings::splits)
                .orElse(1);
    }

    @Override
    public ExactlyOnceSupport exactlyOnceSupport(Map<String, String> candidate) {
        try {
            return RunSettings.from(candidate).resumesExactly()
                    ? ExactlyOnceSupport.SUPPORTED
                    : ExactlyOnceSupport.UNSUPPORTED;
        } catch (ConfigException reportedByValidation) {
            return ExactlyOnceSupport.UNSUPPORTED;
        }
    }

    /** Offsets hold SQL and the record of which commands ran, so they may be deleted but not written by hand. */
    @Override
    public boolean alterOffsets(Map<String, String> candidate, Map<Map<String, ?>, Map<String, ?>> offsets) {
        if (offsets.values().stream().anyMatch(Objects::nonNull)) {
            throw new ConnectException("This connector's offsets cannot be edited. Set trigger.id to a new value to run"
                    + " again, or delete all offsets to start over, actions and incremental position included.");
        }
        return true;
    }
}
