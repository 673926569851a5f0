package io.headrace.jethro;

import io.headrace.ingest.connect.JobConnector;
import io.headrace.ingest.settings.StrayKeys;
import io.headrace.jethro.run.RunSettings;
import io.headrace.jethro.split.ImportSettings;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.ExactlyOnceSupport;

/** Imports a query's rows from Jethro, or another JDBC database, in parallel and resumably. */
public final class JethroSourceConnector extends JobConnector {
    private int splits = 1;

    @Override
    public Class<? extends Task> taskClass() {
        return JethroSourceTask.class;
    }

    @Override
    public ConfigDef config() {
        return RunSettings.definition();
    }

    @Override
    protected StrayKeys strayKeys() {
        return UnknownKeys.REFUSED;
    }

    @Override
    protected Map<String, String> problems(Map<String, String> candidate) {
        return DatabaseValidation.problems(candidate);
    }

    @Override
    public void start(Map<String, String> given) {
        super.start(RunSettings.withDefaults(given));
        RunSettings settings = RunSettings.from(given);
        splits = settings.importing()
                .filter(any -> settings.mirroring().isEmpty())
                .map(ImportSettings::splits)
                .orElse(1);
    }

    @Override
    protected int taskCount(int maxTasks) {
        return splits;
    }

    @Override
    public ExactlyOnceSupport exactlyOnceSupport(Map<String, String> candidate) {
        try {
            return RunSettings.from(candidate).resumesExactly()
                    ? ExactlyOnceSupport.SUPPORTED
                    : ExactlyOnceSupport.UNSUPPORTED;
        } catch (ConfigException reportedByValidation) {
            // A refusal here would come first in the worker's reply, and distract from the real mistake.
            return ExactlyOnceSupport.SUPPORTED;
        }
    }

    /** Offsets hold SQL and record which commands ran, so they may be deleted but not written by hand. */
    @Override
    public boolean alterOffsets(Map<String, String> candidate, Map<Map<String, ?>, Map<String, ?>> offsets) {
        if (offsets.values().stream().anyMatch(Objects::nonNull)) {
            throw new ConnectException("This connector's offsets cannot be edited. Set trigger.id to a new value to run"
                    + " again, or delete all offsets to start over, actions and incremental position included.");
        }
        return true;
    }
}
