package io.headrace.jira.count;

import io.headrace.jira.jql.IssueFilter;
import io.headrace.mirror.DeletionGuard;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The issues that went or came, until they have been dealt with. */
final class Changes {
    private final Set<Long> went = new TreeSet<>();
    private final Set<Long> came = new TreeSet<>();

    void went(long id) {
        came.remove(id);
        went.add(id);
    }

    void came(long id) {
        went.remove(id);
        came.add(id);
    }

    /**
     * Hands them over. If that fails they are kept.
     *
     * @param shortfall of the count, which the guard judges as a whole however much of it has been found
     */
    void report(CountWatch.Listener listener, IssueFilter filter, IdSet listed, long shortfall) {
        if (!went.isEmpty()) {
            if (DeletionGuard.isMass(Math.max(shortfall, went.size()), listed.size() + went.size())) {
                listener.vanished(listed, filter);
                went.clear();
            } else {
                went.retainAll(listener.missing(List.copyOf(went), listed.size(), filter));
            }
        }
        if (!came.isEmpty()) {
            listener.appeared(List.copyOf(came), filter);
            came.clear();
        }
    }
}
