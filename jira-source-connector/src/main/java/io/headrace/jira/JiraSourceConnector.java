package io.headrace.jira;

import io.headrace.ingest.connect.JobConnector;
import io.headrace.ingest.settings.StrayKeys;
import io.headrace.jira.client.auth.SharedAuthState;
import io.headrace.jira.config.JiraConfig;
import io.headrace.jira.config.Validation;
import io.headrace.jira.sync.OffsetEdits;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.source.ExactlyOnceSupport;

/** Keeps Kafka topics equal to a Jira Cloud or Data Center site. */
public final class JiraSourceConnector extends JobConnector {
    @Override
    public Class<? extends Task> taskClass() {
        return JiraSourceTask.class;
    }

    @Override
    public ConfigDef config() {
        return JiraConfig.definition();
    }

    @Override
    protected StrayKeys strayKeys() {
        return JiraConfig.strayKeys();
    }

    @Override
    protected Map<String, String> problems(Map<String, String> candidate) {
        return Validation.problems(candidate, SharedAuthState.current());
    }

    /** The tasks divide {@code max.concurrent.requests}, and each needs one. */
    @Override
    protected int taskCount(int maxTasks) {
        JiraConfig config = JiraConfig.from(settings());
        return config.sync().wantsOneTask() ? 1 : config.connection().maxConcurrentRequests();
    }

    @Override
    public ExactlyOnceSupport exactlyOnceSupport(Map<String, String> settings) {
        return ExactlyOnceSupport.SUPPORTED;
    }

    @Override
    public boolean alterOffsets(Map<String, String> settings, Map<Map<String, ?>, Map<String, ?>> offsets) {
        OffsetEdits.check(offsets);
        return true;
    }
}
