package io.headrace.jira.stream;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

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
        /** Read whole in every round, and selected only by its name. */
        MIRROR_OPT_IN,
        /** Only appended to, from a position in time. */
        LOG
    }

    /** The names that people's spellings and wildcards mean. One that means none is a mistake in the setting. */
    public static Set<String> named(List<String> typed, List<KnownStream> known, String setting) {
        return typed.stream()
                .flatMap(text -> new StreamPattern(text).among(known, setting).stream())
                .map(KnownStream::name)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    boolean isOptIn() {
        return kind == Kind.ISSUE_OWNED_OPT_IN || kind == Kind.MIRROR_OPT_IN;
    }

    boolean isIssueOwned() {
        return kind == Kind.ISSUE_OWNED || kind == Kind.ISSUE_OWNED_OPT_IN;
    }
}
