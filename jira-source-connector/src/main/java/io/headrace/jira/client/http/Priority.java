package io.headrace.jira.client.http;

/** Which requests get a free slot first, in that order. */
public enum Priority {
    /** Renews a token. It does not wait out Jira's pauses, which can outlast the token. */
    TOKEN,
    URGENT,
    NORMAL
}
