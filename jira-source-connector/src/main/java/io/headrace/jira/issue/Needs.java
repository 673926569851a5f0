package io.headrace.jira.issue;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What to fetch of each issue: some fields, and the parts that take an expansion or a call of their own. */
public record Needs(Set<String> fields, Set<Extra> extras) {
    public static final Needs NOTHING = new Needs(Set.of(), Set.of());

    /** The system fields worth declining where all fields are requested. */
    private static final List<String> SYSTEM_FIELDS = List.of(("aggregateprogress aggregatetimeestimate"
                    + " aggregatetimeoriginalestimate aggregatetimespent assignee attachment comment components creator"
                    + " description duedate environment fixVersions issuelinks issuetype labels lastViewed parent"
                    + " priority progress project reporter resolution resolutiondate security status subtasks summary"
                    + " timeestimate timeoriginalestimate timespent timetracking versions votes watches worklog"
                    + " workratio")
            .split(" "));

    public enum Extra {
        /** Every custom field, including those created since the field list was read. */
        CUSTOM_FIELDS,
        /** {@code renderedFields}, and {@code renderedBody} on comments that are paged. */
        RENDERED_FIELDS,
        CHANGELOG,
        TRANSITIONS,
        VOTERS,
        WATCHERS,
        REMOTE_LINKS,
        /** The commits of the development panel. */
        DEVELOPMENT,
        /** The comments' {@code properties}, for issues where {@link Families#lacksCommentProperties} says so. */
        COMMENT_PROPERTIES
    }

    public Needs {
        fields = Set.copyOf(fields);
        extras = Set.copyOf(extras);
    }

    public static Needs fields(String... ids) {
        return fields(List.of(ids));
    }

    public static Needs fields(Collection<String> ids) {
        return new Needs(Set.copyOf(ids), Set.of());
    }

    public static Needs of(Extra extra) {
        return new Needs(Set.of(), Set.of(extra));
    }

    public Needs and(Needs other) {
        return new Needs(union(fields, other.fields), union(extras, other.extras));
    }

    public boolean has(Extra extra) {
        return extras.contains(extra);
    }

    /** Whether the comments must be complete. */
    public boolean comments() {
        return fields.contains("comment");
    }

    /** Whether the worklogs must be complete. */
    public boolean worklogs() {
        return fields.contains("worklog");
    }

    /** The value of a request's {@code fields} parameter. */
    public List<String> requestFields() {
        if (!has(Extra.CUSTOM_FIELDS)) {
            return fields.stream().sorted().toList();
        }
        Stream<String> declined =
                SYSTEM_FIELDS.stream().filter(id -> !fields.contains(id)).map(id -> "-" + id);
        return Stream.concat(Stream.of("*all"), declined).toList();
    }

    private static <T> Set<T> union(Set<T> left, Set<T> right) {
        return Stream.concat(left.stream(), right.stream()).collect(Collectors.toSet());
    }
}
