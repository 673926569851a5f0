package io.headrace.jira.search;

import io.headrace.jira.issue.Needs;
import java.util.Locale;

/** A list of an issue that Jira may fail to serve in full, while it serves the issue. */
public enum Gap {
    HISTORY,
    COMMENTS,
    WORKLOGS,
    VOTERS,
    WATCHERS,
    REMOTE_LINKS,
    DEVELOPMENT;

    /** Whether rows with these needs are made from this list. */
    public boolean affects(Needs needs) {
        return switch (this) {
            case HISTORY -> needs.has(Needs.Extra.CHANGELOG);
            case COMMENTS -> needs.comments();
            case WORKLOGS -> needs.worklogs();
            case VOTERS -> needs.has(Needs.Extra.VOTERS);
            case WATCHERS -> needs.has(Needs.Extra.WATCHERS);
            case REMOTE_LINKS -> needs.has(Needs.Extra.REMOTE_LINKS);
            case DEVELOPMENT -> needs.has(Needs.Extra.DEVELOPMENT);
        };
    }

    public String warning() {
        return name().toLowerCase(Locale.ROOT) + ":incomplete";
    }
}
