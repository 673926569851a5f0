package io.headrace.jira.sync;

import io.headrace.jira.ledger.Entry.Mark;
import io.headrace.jira.ledger.Ledger;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A ledger set against a complete listing, in one pass, since each pass decodes all of it.
 *
 * @param issues how many were sent and not removed
 * @param unlisted those that the listing lacks, and that may be owed a tombstone
 * @param waiting those that an earlier search lacked, and that will count as archived if it stays so
 */
record Census(long issues, List<Long> unlisted, List<Long> waiting) {
    static Census of(Ledger ledger, IdSet listed) {
        AtomicLong issues = new AtomicLong();
        List<Long> unlisted = new ArrayList<>();
        List<Long> waiting = new ArrayList<>();
        ledger.entries().forEach(entry -> {
            if (!entry.is(Mark.GONE)) {
                issues.incrementAndGet();
            }
            if ((!entry.is(Mark.GONE) || entry.is(Mark.STALE)) && !listed.contains(entry.id())) {
                unlisted.add(entry.id());
            }
            if (entry.unsearchableSince().isPresent()) {
                waiting.add(entry.id());
            }
        });
        return new Census(issues.get(), unlisted, waiting);
    }
}
