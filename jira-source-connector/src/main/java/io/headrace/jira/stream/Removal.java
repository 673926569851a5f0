package io.headrace.jira.stream;

/** Why a row gets a tombstone. */
public enum Removal {
    /** It was deleted, or is no longer visible. */
    GONE,
    /** It exists, and no longer matches the filter. */
    FILTERED
}
