package io.headrace.jira.sync;

import io.headrace.jira.count.IdSet;
import io.headrace.mirror.ledger.Entry;
import io.headrace.mirror.ledger.Mark;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * A ledger set against a complete listing, in one pass, since each pass decodes all of it.
 *
 * @param issues how many were sent and not removed
 * @param unlisted those that the listing lacks, and that may be owed a tombstone
 * @param held those whose tombstones the guard holds
 * @param suspected those that an earlier listing lacked
 */
record MissingIssues(long issues, List<Long> unlisted, Set<Long> held, List<Long> suspected) {
    static MissingIssues among(Stream<Entry> entries, IdSet listed) {
        AtomicLong issues = new AtomicLong();
        MissingIssues found = new MissingIssues(0, new ArrayList<>(), new HashSet<>(), new ArrayList<>());
        entries.forEach(entry -> {
            long id = entry.id().number();
            issues.addAndGet(entry.is(Mark.GONE) ? 0 : 1);
            if (!listed.contains(id) && (!entry.is(Mark.GONE) || entry.is(Mark.STALE) || entry.is(Mark.WAITING))) {
                found.unlisted.add(id);
            }
            if (entry.is(Mark.HELD)) {
                found.held.add(id);
            }
            if (!entry.found().equals(entry)) {
                found.suspected.add(id);
            }
        });
        return new MissingIssues(issues.get(), found.unlisted, found.held, found.suspected);
    }
}
