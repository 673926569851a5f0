package io.headrace.domain;

/** The values of {@code issues.type} that metrics look for. The column may hold others. */
public enum StandardType {
    REQUIREMENT,
    BUG,
    INCIDENT,
    TASK,
    SUBTASK,
    /** Counted by no metric. */
    OTHER
}
