package io.headrace.simulator.jira;

/** What a site may lack, by its licence or its settings. */
public enum Feature {
    JIRA_SOFTWARE,
    AUDIT_LOG,
    VOTING,
    WATCHING,
    LINKING,
    TIME_TRACKING
}
