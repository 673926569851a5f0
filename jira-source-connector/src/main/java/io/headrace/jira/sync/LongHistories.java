package io.headrace.jira.sync;

import io.headrace.ingest.parallel.Batches;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.search.FoundIssue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Issues that lack part of their history. They are few, so they wait for company and share one request. Thread-safe. */
final class LongHistories {
    private final List<Waiting> waiting = new ArrayList<>();

    /** @param entries of its whole history */
    record Waiting(Claims.Claim claim, FoundIssue issue, int entries, IssueFilter filter, Instant readAt) {}

    synchronized void add(Waiting issue) {
        waiting.add(issue);
    }

    /** Hands over the groups that are full, or all, and then releases their claims. */
    void take(boolean all, Consumer<List<Waiting>> reader) {
        List<List<Waiting>> groups = groups(all);
        try {
            groups.forEach(reader);
        } finally {
            groups.forEach(group -> group.forEach(issue -> issue.claim().release()));
        }
    }

    private synchronized List<List<Waiting>> groups(boolean all) {
        List<List<Waiting>> groups =
                Batches.weighing(List.copyOf(waiting), Waiting::entries, SlowIssues.ENTRIES_AT_ONCE);
        waiting.clear();
        if (!all && !groups.isEmpty()) {
            waiting.addAll(groups.remove(groups.size() - 1));
        }
        return groups;
    }
}
