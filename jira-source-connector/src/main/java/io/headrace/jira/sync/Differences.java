package io.headrace.jira.sync;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.Family;
import io.headrace.jira.ledger.Entry;
import io.headrace.jira.ledger.Entry.Mark;
import io.headrace.jira.ledger.Ledger.Update;
import io.headrace.jira.ledger.Sent;
import io.headrace.jira.ledger.Sent.Changes;
import io.headrace.jira.metrics.JiraMetrics;
import io.headrace.jira.stream.Operation;
import io.headrace.jira.stream.Removal;
import io.headrace.jira.table.RowStream;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Works out the records that bring the topics from what the ledger says of an issue to what Jira says. */
final class Differences {
    /** Some databases keep whole seconds, and Jira's clock is known to a few. */
    private static final Duration SETTLING = Duration.ofSeconds(5);
    /** A date further ahead than this was imported, and no edit is about to share it. */
    private static final Duration PLAUSIBLY_AHEAD = Duration.ofMinutes(10);

    private static final int SHARED_ROWS_REMEMBERED = 100_000;

    private final Outputs outputs;
    private final AttachmentFiles files;
    private final Origin origin;
    private final Metrics metrics;
    private final Map<SharedRow, Integer> sharedRowsSent = new HashMap<>();

    private record SharedRow(String stream, RowKey key) {}

    Differences(Outputs outputs, AttachmentFiles files, Origin origin, Metrics metrics) {
        this.files = files;
        this.outputs = outputs;
        this.origin = origin;
        this.metrics = metrics;
    }

    /**
     * The update for an issue as it was just read.
     *
     * @param doubted whether the topics may hold a later version than the entry says
     */
    Update toMatch(Family family, Instant readAt, Optional<Entry> entry, boolean doubted) {
        Instant updated = Objects.requireNonNullElse(family.updated(), Instant.EPOCH);
        Optional<Entry> known = entry.filter(sent -> !sent.is(Mark.GONE));
        boolean edited = known.filter(sent -> !sent.updated().equals(updated)).isPresent();
        boolean resend = is(entry, Mark.RESEND);
        boolean backfill = resend || is(entry, Mark.STALE);
        boolean spilled = family.rows().size() > outputs.rules(false).size();
        boolean young = family.created() != null && !family.created().isBefore(origin.firstStart());
        Operation firstOfIssue = young && !backfill ? Operation.CREATE : Operation.SNAPSHOT;
        Operation again = backfill && !edited ? Operation.RESEND : Operation.UPDATE;

        Map<String, Sent> rows = new HashMap<>(entry.map(Entry::rows).orElse(Map.of()));
        List<IngestionRecord> records = new ArrayList<>();
        outputs.rules(spilled || is(entry, Mark.SPILLED)).forEach((name, rules) -> {
            RowStream stream = outputs.stream(name);
            boolean whole = resend || (doubted && edited && rules.updates());
            Changes changes = rows.getOrDefault(name, Sent.nothing(stream.ordinal()))
                    .compare(family.rows().getOrDefault(stream, List.of()), whole ? rules.resending() : rules);
            boolean newRowOfKnownIssue = known.isPresent() && !backfill && !name.equals(Families.ISSUES);
            add(records, stream, family, changes.added(), newRowOfKnownIssue ? Operation.CREATE : firstOfIssue);
            add(records, stream, family, changes.changed(), again);
            addTombstones(records, stream, family.id(), changes.removed(), Removal.GONE);
            rows.put(name, changes.after());
        });

        metrics.add(
                JiraMetrics.WARNINGS_TOTAL,
                records.isEmpty() ? 0 : family.warnings().size());
        int keyHash = Entry.hashOfKey(family.key());
        if (known.filter(sent -> sent.keyHash() != keyHash).isPresent()) {
            metrics.add(JiraMetrics.KEY_CHANGES_TOTAL, Families.ISSUES, 1);
        }
        Set<Mark> marks = EnumSet.noneOf(Mark.class);
        if (spilled) {
            marks.add(Mark.SPILLED);
        }
        if (updated.isAfter(readAt.minus(SETTLING)) && updated.isBefore(readAt.plus(PLAUSIBLY_AHEAD))) {
            marks.add(Mark.UNSETTLED);
        }
        return new Update(family.id(), new Entry(family.id(), updated, keyHash, marks, rows), records);
    }

    /** The update for an issue that went. Rows that get no tombstone now are remembered, in case they are owed one. */
    Update toRemove(Entry entry, Removal reason) {
        Map<String, Sent> rows = new HashMap<>(entry.rows());
        List<IngestionRecord> records = new ArrayList<>();
        outputs.rules(entry.is(Mark.SPILLED))
                .forEach((name, rules) -> rows.computeIfPresent(name, (same, sent) -> {
                    Changes changes = sent.compare(List.of(), rules);
                    addTombstones(records, outputs.stream(name), entry.id(), changes.removed(), reason);
                    return changes.after();
                }));
        Entry rest = new Entry(entry.id(), entry.updated(), entry.keyHash(), Set.of(Mark.GONE), rows);
        return new Update(entry.id(), rest.rows().isEmpty() ? null : rest, records);
    }

    private void add(
            List<IngestionRecord> records, RowStream stream, Family family, List<Row> rows, Operation operation) {
        for (Row row : rows) {
            if (!stream.shared() || isNews(stream, row)) {
                records.add(outputs.records()
                        .row(stream, family.id(), family.key(), files.withFile(stream, row), operation));
            }
        }
    }

    /** Many issues mention the same person or sprint. */
    private boolean isNews(RowStream stream, Row row) {
        if (sharedRowsSent.size() >= SHARED_ROWS_REMEMBERED) {
            sharedRowsSent.clear();
        }
        return !Objects.equals(sharedRowsSent.put(new SharedRow(stream.name(), row.key()), row.hash()), row.hash());
    }

    private void addTombstones(
            List<IngestionRecord> records, RowStream stream, long issueId, List<RowKey> keys, Removal reason) {
        keys.stream()
                .filter(stream::isRemovable)
                .forEach(key -> records.add(outputs.records().tombstone(stream, issueId, key, reason)));
    }

    private static boolean is(Optional<Entry> entry, Mark mark) {
        return entry.filter(sent -> sent.is(mark)).isPresent();
    }
}
