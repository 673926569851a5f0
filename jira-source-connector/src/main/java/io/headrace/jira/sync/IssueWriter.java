package io.headrace.jira.sync;

import static java.util.Objects.requireNonNull;

import io.headrace.ingest.metrics.Metrics;
import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.Family;
import io.headrace.jira.mention.Mention;
import io.headrace.jira.mention.MentionList;
import io.headrace.jira.metrics.JiraMetrics;
import io.headrace.jira.sync.Claims.Claim;
import io.headrace.jira.table.RowStream;
import io.headrace.mirror.MirrorWriter;
import io.headrace.mirror.Operation;
import io.headrace.mirror.Output;
import io.headrace.mirror.RowGroup;
import io.headrace.mirror.ledger.Entry;
import io.headrace.mirror.ledger.EntryId;
import io.headrace.mirror.ledger.Mark;
import io.headrace.mirror.ledger.RowMark;
import io.headrace.mirror.ledger.Rules;
import io.headrace.mirror.ledger.SentRows;
import io.headrace.mirror.ledger.Stamp;
import io.headrace.mirror.ledger.Version;
import io.headrace.mirror.row.Row;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Hands issues to the mirror. What it is given counts only while its claim holds. Thread-safe. */
final class IssueWriter {
    /** Some databases keep whole seconds, and Jira's clock is known to a few. */
    private static final Duration SETTLING = Duration.ofSeconds(5);

    /** A date further ahead than this was imported, and no edit is about to share it. */
    private static final Duration PLAUSIBLY_AHEAD = Duration.ofHours(1);

    private final MirrorWriter mirror;
    private final Outputs outputs;
    private final AttachmentFiles files;
    private final Instant firstStart;
    private final Metrics metrics;
    private final Claims claims = new Claims();
    private final Map<RowStream, MentionList> mentions = new HashMap<>();

    IssueWriter(MirrorWriter mirror, Outputs outputs, AttachmentFiles files, Instant firstStart, int task) {
        this.mirror = mirror;
        this.outputs = outputs;
        this.files = files;
        this.firstStart = firstStart;
        this.metrics = files.context().metrics();
        outputs.mentioned().forEach(stream -> mentions.put(stream, new MentionList(files.context(), stream, task)));
    }

    MirrorWriter mirror() {
        return mirror;
    }

    Outputs outputs() {
        return outputs;
    }

    Claims claims() {
        return claims;
    }

    Optional<Entry> entry(long id) {
        return mirror.ledger().find(EntryId.of(id));
    }

    /** Call before a load. */
    void refreshMentions() {
        mentions.values().forEach(MentionList::refresh);
    }

    /** Announces issues that are about to be read. */
    void expect(List<Long> ids) {
        mirror.expect(entryIds(ids), outputs.single());
    }

    void send(Claim claim, List<Family> families, Instant readAt, boolean urgent) {
        // Which files to copy was decided for the present topics. If one is made anew, all issues are read again.
        Stamp stamp = mirror.stamp();
        List<RowGroup> groups = families.stream()
                .sorted(Comparator.comparingLong(Family::id))
                .map(family -> files.copyNew(group(family, readAt), mirror))
                .toList();
        mentions.values().forEach(MentionList::store);
        Set<EntryId> changed = mirror.write(
                groups, urgent, id -> claim.holds(id.number()) && mirror.stamp().equals(stamp));
        families.stream()
                .filter(family -> changed.contains(EntryId.of(family.id())))
                .forEach(family -> metrics.add(
                        JiraMetrics.WARNINGS_TOTAL, family.warnings().size()));
    }

    void remove(Claim claim, List<Long> ids, Operation reason) {
        mirror.remove(entryIds(ids), reason, id -> claim.holds(id.number()));
    }

    void amend(List<Long> ids, UnaryOperator<Entry> change) {
        mirror.amend(entryIds(ids), change);
    }

    private RowGroup group(Family family, Instant readAt) {
        Entry entry = entry(family.id()).orElse(Entry.blank(EntryId.of(family.id())));
        Instant updated = Objects.requireNonNullElse(family.updated(), Instant.EPOCH);
        Set<Mark> marks = EnumSet.noneOf(Mark.class);
        if (updated.isAfter(readAt.minus(SETTLING)) && updated.isBefore(readAt.plus(PLAUSIBLY_AHEAD))) {
            marks.add(Mark.UNSETTLED);
        }
        Map<Output, List<Row>> rows = new LinkedHashMap<>();
        outputs.byStream().forEach((stream, output) -> {
            List<Row> own = family.rows().get(stream);
            if (mentions.containsKey(stream)) {
                noteMentions(stream, requireNonNull(own), entry);
                if (entry.rows().getOrDefault(stream.name(), SentRows.NONE).has(RowMark.EXPOSED)) {
                    rows.put(output, List.of());
                }
            } else if (own != null || entry.is(Mark.SPILLED)) {
                rows.put(output, own == null ? List.of() : own);
            }
            if (own != null && !output.selected()) {
                marks.add(Mark.SPILLED);
            }
        });
        String project = entry.version().folder();
        if (!project.isEmpty() && !project.equals(family.projectKey())) {
            metrics.add(JiraMetrics.KEY_CHANGES_TOTAL, Families.ISSUES, 1);
        }
        return new RowGroup(
                entry.id(),
                new Version(updated, family.projectKey(), List.of(), outputs.keepsRows() ? family.withheld() : 0),
                marks,
                rows,
                output -> firstOperation(family, entry, output),
                Map.of("headrace.issue.key", family.key()));
    }

    /** Only an entry that release 0.1.0 stored has rows of such a stream. */
    private void noteMentions(RowStream stream, List<Row> rows, Entry entry) {
        SentRows sent = (SentRows) entry.rows().getOrDefault(stream.name(), SentRows.NONE);
        Rules rules = new Rules(stream.shape(), true, false, row -> false);
        rows.forEach(row -> requireNonNull(mentions.get(stream))
                .note(
                        row.key(),
                        new Mention(entry.id().number(), row.hash(), sent.holds(row.key(), row.hash(), rules))));
    }

    private Operation firstOperation(Family family, Entry entry, Output output) {
        boolean young = family.created() != null && !family.created().isBefore(firstStart);
        boolean addedToKnownIssue = entry.isKnown() && !output.name().equals(Families.ISSUES);
        return !entry.is(Mark.STALE) && (young || addedToKnownIssue) ? Operation.CREATE : Operation.SNAPSHOT;
    }

    private static List<EntryId> entryIds(List<Long> ids) {
        return ids.stream().map(EntryId::of).toList();
    }
}
