package io.headrace.jira.sync;

import io.headrace.jira.client.Jira;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.ledger.Share;
import io.headrace.jira.sync.SyncSettings.Mode;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Executor;

/**
 * Where a task's issues come from.
 *
 * @param updatedFrom inclusive
 * @param updatedBefore exclusive
 * @param requestsAtOnce the task's part of {@code max.concurrent.requests}
 */
public record IssueSource(
        Jira jira,
        Origin origin,
        IssueFilter filter,
        Optional<Instant> updatedFrom,
        Optional<Instant> updatedBefore,
        Executor threads,
        int requestsAtOnce) {
    Scope scope(Share share, Mode mode) {
        Optional<Instant> from =
                updatedFrom.or(() -> Optional.of(origin.firstStart()).filter(start -> mode == Mode.INCREMENTAL));
        return new Scope(share, from, updatedBefore);
    }
}
