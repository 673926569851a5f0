package io.headrace.jira;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.partitioningBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.IngestionRecord;
import io.headrace.jira.offsets.OffsetKeys;
import io.headrace.simulator.jira.EditLog;
import io.headrace.simulator.jira.EditLog.Deed;
import io.headrace.simulator.jira.IssueTruth;
import io.headrace.simulator.jira.JiraSimulator;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.connect.data.Struct;

/** Holds the records of {@code issue_events} against the site's own log of edits. */
final class ExpectedEvents {
    private static final List<String> COLUMNS = List.of(
            "issueId", "type", "id", "time", "issueKey", "projectKey", "issueType", "priority", "status", "summary");

    private final JiraSimulator jira;
    private final EditLog log;

    ExpectedEvents(JiraSimulator jira) {
        this.jira = jira;
        log = new EditLog(jira);
    }

    /**
     * Checks all that was sent, once the connector has caught up.
     *
     * @param vanished every issue that was at some time deleted, hidden or archived
     */
    void check(SteppedConnect connect, String filter, Set<Long> vanished) {
        Instant firstStart =
                Instant.parse((String) connect.offsets.get(OffsetKeys.ORIGIN).get("firstStart"));
        List<Deed> deeds = log.deeds().stream()
                .filter(deed -> !deed.time().isBefore(firstStart))
                .toList();
        List<IngestionRecord> records = connect.log.stream()
                .filter(record -> record.topic().equals("jira.issue_events"))
                .toList();
        assertThat(records).allMatch(record -> record.value() != null, "is no tombstone");
        Map<Boolean, List<Struct>> byDeletion = records.stream()
                .map(record -> (Struct) record.value())
                .collect(partitioningBy(event -> event.get("type").equals("deleted")));
        List<List<Object>> sent =
                byDeletion.get(false).stream().map(ExpectedEvents::columns).toList();
        List<List<Object>> logged = deeds.stream().map(ExpectedEvents::columns).toList();
        Set<Long> present = Set.copyOf(jira.truth().ids(filter));

        assertThat(sent.stream().filter(event -> !logged.contains(event)).map(Object::toString))
                .as("events that did not happen")
                .isEmpty();
        assertThat(deeds.stream()
                        .filter(deed -> present.contains(deed.after().id()) && canStillBeRead(deed))
                        .map(ExpectedEvents::columns)
                        .filter(event -> !sent.contains(event))
                        .map(Object::toString))
                .as("missed events")
                .isEmpty();
        sent.stream()
                .distinct()
                .collect(groupingBy(event -> event.get(0)))
                .forEach((id, own) -> assertThat(
                                own.stream().map(logged::indexOf).toList())
                        .as("the order of %s", own)
                        .isSorted());
        List<Long> deleted = byDeletion.get(true).stream()
                .map(event -> event.getInt64("issueId"))
                .toList();
        assertThat(deleted).as("deleted issues").isSubsetOf(vanished);
        if (connect.isExactlyOnce()) {
            assertThat(records).extracting(IngestionRecord::key).doesNotHaveDuplicates();
            assertThat(deleted)
                    .as("deleted issues")
                    .containsExactlyInAnyOrderElementsOf(tombstonesOfGoneIssues(connect));
        }
    }

    private boolean canStillBeRead(Deed deed) {
        return !deed.type().equals("commented")
                || jira.truth().issue(deed.after().id()).comments().stream()
                        .anyMatch(comment -> comment.id() == deed.id());
    }

    private static List<Long> tombstonesOfGoneIssues(SteppedConnect connect) {
        return connect.log.stream()
                .filter(record -> record.topic().equals("jira.issues"))
                .filter(record -> "gone".equals(record.headers().get("headrace.delete.reason")))
                .map(SteppedConnect::id)
                .toList();
    }

    private static List<Object> columns(Struct event) {
        List<Object> columns = new ArrayList<>(COLUMNS.stream().map(event::get).toList());
        event.<Struct>getArray("changes")
                .forEach(change -> columns.add(
                        change.get("field") + ": " + change.get("oldValue") + " > " + change.get("newValue")));
        return columns;
    }

    private static List<Object> columns(Deed deed) {
        IssueTruth issue = deed.after();
        List<Object> columns = new ArrayList<>(Arrays.asList(
                issue.id(),
                deed.type(),
                deed.id(),
                Date.from(deed.time()),
                issue.key(),
                issue.projectKey(),
                issue.type(),
                issue.priority(),
                issue.status(),
                issue.summary()));
        deed.changes()
                .forEach(change -> columns.add(
                        change.field() + ": " + nullIfEmpty(change.fromText()) + " > " + nullIfEmpty(change.toText())));
        return columns;
    }

    private static String nullIfEmpty(String text) {
        return "".equals(text) ? null : text;
    }
}
