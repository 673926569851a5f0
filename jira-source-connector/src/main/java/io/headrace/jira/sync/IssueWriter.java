package io.headrace.jira.sync;

import static java.util.Objects.requireNonNull;

import io.headrace.ingest.metrics.Metrics;
import io.headrace.jira.event.EventOutput;
import io.headrace.jira.issue.AttachmentContents;
import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.Family;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.mention.Mention;
import io.headrace.jira.mention.MentionList;
import io.headrace.jira.metrics.JiraMetrics;
import io.headrace.jira.search.Gap;
import io.headrace.jira.servicedesk.Deadlines;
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
import io.headrace.mirror.ledger.Sent;
import io.headrace.mirror.ledger.SentRows;
import io.headrace.mirror.ledger.Stamp;
import io.headrace.mirror.ledger.Version;
import io.headrace.mirror.row.Row;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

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
    private final Deadlines deadlines;
    private final Claims claims = new Claims();
    private final Map<RowStream, MentionList> mentions = new HashMap<>();

    IssueWriter(
            MirrorWriter mirror,
            Outputs outputs,
            AttachmentFiles files,
            Deadlines deadlines,
            Instant firstStart,
            int task) {
        this.deadlines = deadlines;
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

    /** Returns the problems of each issue: none, unless some of its rows have to be tried again. */
    Map<Long, List<String>> send(Claim claim, List<RenderedIssue> issues, Instant readAt, Lane lane) {
        Map<Long, List<String>> problems = new HashMap<>();
        // Which files to copy was decided for the present topics. If one is made anew, all issues are read again.
        Stamp stamp = mirror.stamp();
        List<RowGroup> groups = new ArrayList<>();
        for (RenderedIssue issue : issues.stream()
                .sorted(Comparator.comparingLong(RenderedIssue::id))
                .toList()) {
            List<String> own = new ArrayList<>(issue.problems());
            RowGroup group = withFiles(group(issue, readAt), issue.family(), lane.live(), own);
            groups.add(own.isEmpty() ? group : toReadAgain(group));
            problems.put(issue.id(), own);
        }
        mentions.values().forEach(MentionList::store);
        Set<EntryId> changed = new HashSet<>();
        lane.processors()
                .atOnce(() -> changed.addAll(mirror.write(
                        groups,
                        lane.live(),
                        id -> claim.holds(id.number()) && mirror.stamp().equals(stamp))));
        groups.forEach(group ->
                deadlines.written(group.id().number(), group.version().due().isPresent()));
        issues.stream()
                .map(RenderedIssue::family)
                .filter(family -> changed.contains(EntryId.of(family.id())))
                .forEach(family -> metrics.add(
                        JiraMetrics.WARNINGS_TOTAL, family.warnings().size()));
        return problems;
    }

    void remove(Claim claim, List<Long> ids, Operation reason) {
        Optional<EventOutput> events = outputs.events().filter(ledger -> reason == Operation.GONE);
        mirror.remove(
                entryIds(ids),
                reason,
                id -> claim.holds(id.number()),
                entry -> events.map(ledger -> ledger.onDeletionOf(entry)).orElse(Map.of()));
    }

    /** Removes issues that may still exist, and so makes no event of it. */
    void withdraw(Claim claim, List<Long> ids) {
        mirror.remove(entryIds(ids), Operation.GONE, id -> claim.holds(id.number()));
    }

    void forgetOldEvents() {
        outputs.events().ifPresent(events -> events.forgetOld(mirror));
    }

    void amend(List<Long> ids, UnaryOperator<Entry> change) {
        mirror.amend(entryIds(ids), change);
    }

    /** Copies the files that are to be sent before the issue's turn comes, so that no other issue waits for them. */
    private RowGroup withFiles(RowGroup group, Family family, boolean urgent, List<String> problems) {
        Map<Output, List<Row>> all = new LinkedHashMap<>(group.rows());
        group.rows().forEach((output, rows) -> {
            if (output.name().equals(AttachmentContents.NAME) && !rows.isEmpty()) {
                List<Row> unsent = mirror.unsent(group.withRows(Map.of(output, rows)));
                List<Row> ready = rows.stream()
                        .flatMap(row -> unsent.contains(row)
                                ? files.withFile(row, urgent, problems::add).stream()
                                : Stream.of(row))
                        .toList();
                all.put(output, ready);
                if (ready.size() < rows.size()
                        && family.withheld() == 0
                        && mustKeep(group.id(), output, ready, false)) {
                    all.remove(output);
                }
            }
        });
        return group.withRows(all);
    }

    /** The mark outlasts a restart, which forgets which issues were incomplete. */
    private static RowGroup toReadAgain(RowGroup group) {
        Set<Mark> marks = EnumSet.of(Mark.UNSETTLED);
        marks.addAll(group.marks());
        return new RowGroup(
                group.id(), group.version(), marks, group.rows(), group.ifNew(), group.headers(), group.cameDue());
    }

    /**
     * Whether sending a part of a list would cost rows that were sent earlier. Privacy wins over keeping them.
     *
     * @param byPlace whether the keys are places in the list, so that a part would overwrite other rows
     */
    private boolean mustKeep(EntryId id, Output output, List<Row> part, boolean byPlace) {
        Sent sent = entry(id.number()).orElse(Entry.blank(id)).rows().get(output.name());
        if (sent == null || sent.has(RowMark.EXPOSED)) {
            return false;
        }
        return sent.compare(part, new Rules(output.stream().shape(), true, true, row -> false)).stream()
                .anyMatch(change -> change.row() == null || (byPlace && !change.isFirst()));
    }

    private RowGroup group(RenderedIssue issue, Instant readAt) {
        Family family = issue.family();
        Entry entry = entry(family.id()).orElse(Entry.blank(EntryId.of(family.id())));
        Instant updated = issue.updated();
        int withheld = outputs.keepsRows() ? family.withheld() : 0;
        Set<Mark> marks = EnumSet.noneOf(Mark.class);
        if (isRecent(updated, readAt)) {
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
            } else if (stream.appends()) {
                // Events made from part of a list could be out of order or have wrong values, and cannot be taken back.
                if (!issue.partial().containsKey(stream)) {
                    List<Row> settled =
                            EventOutput.settled(requireNonNull(own), updated, time -> isRecent(time, readAt));
                    rows.put(output, settled);
                    if (settled.size() < own.size()) {
                        marks.add(Mark.UNSETTLED);
                    }
                }
            } else if (own != null
                    || (entry.is(Mark.SPILLED)
                            && (output.selected() || issue.gaps().isEmpty() || family.withheld() != 0))) {
                List<Row> present = own == null ? List.of() : own;
                Gap gap = issue.partial().get(stream);
                if (gap == null
                        || family.withheld() != 0
                        || !mustKeep(entry.id(), output, present, gap == Gap.HISTORY)) {
                    rows.put(output, present);
                }
            }
            if (!output.selected()
                    && (own != null || (entry.is(Mark.SPILLED) && !issue.gaps().isEmpty()))) {
                marks.add(Mark.SPILLED);
            }
        });
        String project = entry.version().folder();
        if (!project.isEmpty() && !project.equals(family.projectKey())) {
            metrics.add(JiraMetrics.KEY_CHANGES_TOTAL, Families.ISSUES, 1);
        }
        return new RowGroup(
                entry.id(),
                new Version(updated, family.projectKey(), List.of(), withheld, Deadlines.of(family, readAt)),
                marks,
                rows,
                (output, row) -> firstOperation(family, entry, output, row),
                Map.of("headrace.issue.key", family.key()),
                entry.version().due().filter(readAt::isAfter).isPresent());
    }

    private static boolean isRecent(Instant time, Instant readAt) {
        return time.isAfter(readAt.minus(SETTLING)) && time.isBefore(readAt.plus(PLAUSIBLY_AHEAD));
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

    private Operation firstOperation(Family family, Entry entry, Output output, Row row) {
        Predicate<Instant> sinceFirstStart = created -> !created.isBefore(firstStart);
        boolean young = (family.created() != null && sinceFirstStart.test(family.created()))
                || ((OwnedStream) output.stream())
                        .createdAt(row.value())
                        .filter(sinceFirstStart)
                        .isPresent();
        boolean addedToKnownIssue = entry.isKnown() && !output.name().equals(Families.ISSUES);
        return !entry.is(Mark.STALE) && (young || addedToKnownIssue) ? Operation.CREATE : Operation.SNAPSHOT;
    }

    private static List<EntryId> entryIds(List<Long> ids) {
        return ids.stream().map(EntryId::of).toList();
    }
}
