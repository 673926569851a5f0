package io.headrace.jira.sync;

import static java.util.function.Predicate.not;

import io.headrace.ingest.parallel.Cancellation;
import io.headrace.jira.issue.Family;
import io.headrace.jira.ledger.Entry;
import io.headrace.jira.ledger.Ledger;
import io.headrace.jira.ledger.Ledger.Update;
import io.headrace.jira.stream.Removal;
import io.headrace.jira.sync.Claims.Claim;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The one writer of a share's topics and ledger. What it is given counts only while its claim holds. */
final class Mirror {
    /** Small enough that a live change does not wait long for its turn. */
    private static final int ISSUES_A_TURN = 1000;

    private final Ledger ledger;
    private final Differences differences;
    private final Lock turn = new ReentrantLock(true);
    /**
     * A crash may have left the topics ahead of these entries, so each is sent whole at its next edit. An equal date at
     * the start proves nothing, since search may be lagging.
     */
    private final IdSet doubted = new IdSet();

    Mirror(Ledger ledger, Differences differences, boolean exactlyOnce) {
        this.ledger = ledger;
        this.differences = differences;
        if (!exactlyOnce) {
            ledger.entries().forEach(entry -> doubted.add(entry.id()));
        }
    }

    Ledger ledger() {
        return ledger;
    }

    void send(Claim claim, List<Family> families, Instant readAt) {
        write(claim, families, Family::id, family -> {
            Optional<Entry> entry = ledger.find(family.id());
            Update update = differences.toMatch(family, readAt, entry, doubted.contains(family.id()));
            if (!entry.map(Entry::updated).equals(Optional.ofNullable(family.updated()))) {
                doubted.remove(family.id());
            }
            boolean news = !update.records().isEmpty() || !entry.equals(Optional.ofNullable(update.entry()));
            return news ? Optional.of(update) : Optional.empty();
        });
    }

    void remove(Claim claim, List<Long> ids, Removal reason) {
        write(claim, ids, id -> id, id -> ledger.find(id).map(entry -> differences.toRemove(entry, reason)));
    }

    /** Changes entries and sends nothing. */
    void amend(Claim claim, List<Long> ids, UnaryOperator<Entry> change) {
        write(
                claim,
                ids,
                id -> id,
                id -> ledger.find(id)
                        .flatMap(entry -> Optional.of(change.apply(entry)).filter(not(entry::equals)))
                        .map(changed -> new Update(id, changed, List.of())));
    }

    private <T> void write(Claim claim, List<T> items, Function<T, Long> id, Function<T, Optional<Update>> decision) {
        for (List<T> some : Batches.of(items, ISSUES_A_TURN)) {
            inTurn(() -> ledger.record(some.stream()
                    .filter(item -> claim.holds(id.apply(item)))
                    .flatMap(item -> decision.apply(item).stream())
                    .toList()));
        }
    }

    private void inTurn(Runnable step) {
        Cancellation.during(turn::lockInterruptibly);
        try {
            step.run();
        } finally {
            turn.unlock();
        }
    }
}
