package io.headrace.jira.stream;

/** A stream that the settings may name. */
public record KnownStream(String name, Kind kind) {
    /** Where a stream's rows come from, which decides what can be set for it. */
    public enum Kind {
        /** Rendered from issues, so it shares their start position and poll interval. */
        ISSUE_OWNED,
        /** Rendered from issues, and selected only by its name, never by a wildcard. */
        ISSUE_OWNED_OPT_IN,
        /** Read whole in every round, so it has no start position. */
        MIRROR,
        /** Only appended to, from a position in time. */
        LOG
    }

    boolean isIssueOwned() {
        return kind == Kind.ISSUE_OWNED || kind == Kind.ISSUE_OWNED_OPT_IN;
    }
}
