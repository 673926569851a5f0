package io.headrace.simulator.jira;

/** What a site may lack, by its licence or its settings. */
public enum Feature {
    /** The account's Browse users and groups permission. */
    BROWSE_USERS,
    JIRA_SOFTWARE,
    SERVICE_MANAGEMENT,
    /** The account's licence as an agent of Service Management. */
    AGENT,
    AUDIT_LOG,
    VOTING,
    WATCHING,
    LINKING,
    TIME_TRACKING
}
