package io.headrace.domain;

/** The values of {@code issues.status}. */
public enum StandardStatus {
    TODO,
    IN_PROGRESS,
    DONE,
    /** Neither open nor delivered, such as a rejected issue. */
    OTHER
}
