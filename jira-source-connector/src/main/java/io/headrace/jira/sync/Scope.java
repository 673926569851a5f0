package io.headrace.jira.sync;

import io.headrace.jira.jql.Jql;
import io.headrace.mirror.ledger.IdPages;
import java.time.Instant;
import java.util.Optional;

/**
 * Which of the filter's issues a task reads. Falling outside the dates is no reason for a tombstone.
 *
 * @param from inclusive
 * @param before exclusive
 */
record Scope(IdPages share, Optional<Instant> from, Optional<Instant> before) {
    Jql narrow(Jql jql) {
        Jql late = from.map(jql::updatedFrom).orElse(jql);
        return before.map(late::updatedBefore).orElse(late);
    }

    /** The exact test, since a query's bounds are whole minutes. */
    boolean admits(Instant updated) {
        return from.filter(updated::isBefore).isEmpty()
                && before.map(updated::isBefore).orElse(true);
    }
}
