package io.headrace.jira.jql;

import io.headrace.ingest.settings.InvalidSetting;
import org.apache.kafka.connect.errors.ConnectException;

/** Jira no longer accepts a filter that worked before, as when the account loses sight of a project. It may pass. */
public final class FilterRefused extends ConnectException {
    private static final long serialVersionUID = 1L;

    FilterRefused(InvalidSetting cause) {
        super(cause.getMessage(), cause);
    }
}
