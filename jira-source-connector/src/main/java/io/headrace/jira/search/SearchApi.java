package io.headrace.jira.search;

import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.jql.Jql;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** What differs between the deployments' searches. */
sealed interface SearchApi permits CloudSearch, DataCenterSearch {

    /** Throws {@link BrokenReply} if the walk cannot go on from where it is. */
    void walk(Jql jql, Selection selection, Consumer<List<FoundIssue>> pages);

    /** Throws {@link BrokenReply} if a smaller batch might do better. */
    Batch fetch(List<Long> ids, Selection selection);

    /** Throws {@link BrokenReply} if the reply has no count that can be trusted. */
    long count(Jql jql);

    /** How many bare ids a listing brings for each request that it makes. */
    int idsListedPerRequest();

    /** The most ids that {@link #fetch} takes, as far as is known. */
    int batchLimit(Selection selection);

    /** The issues in a reply, and the ids that may exist although it had no room or time for them. */
    record Batch(List<FoundIssue> issues, List<Long> leftOut) {
        static Batch partial(List<FoundIssue> issues, List<Long> asked) {
            Set<Long> returned = Set.copyOf(FoundIssue.ids(issues));
            return new Batch(
                    issues, asked.stream().filter(id -> !returned.contains(id)).toList());
        }
    }
}
