package io.headrace.jira;

import static io.headrace.jira.Steps.catchUp;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.IngestionRecord;
import io.headrace.simulator.jira.Attachment;
import io.headrace.simulator.jira.FieldTruth;
import io.headrace.simulator.jira.FieldTruth.Element;
import io.headrace.simulator.jira.IssueEdit;
import io.headrace.simulator.jira.Kind;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.kafka.connect.data.Struct;

class FieldPeriodsTest {
    private static final String FIELDS = "issue_field_periods";
    private static final String SPRINT = "customfield_10020";
    private static final List<String> PERIODS = List.of(FIELDS, "issue_sprint_periods", "issue_status_periods");
    private static final String STREAMS = "issues," + String.join(",", PERIODS);

    /** Story points, and one field of each ordinary type but long text and an app's JSON. */
    private static final List<String> CUSTOM = IntStream.concat(
                    IntStream.of(10_016, 10_100), IntStream.rangeClosed(10_102, 10_111))
            .mapToObj(number -> "customfield_" + number)
            .toList();

    @Property(tries = 12, seed = "1", shrinking = ShrinkingMode.OFF)
    void theValueAtAnyInstantIsTheTruthAndAnEditSendsOnlyWhatItChanges(@ForAll Setup setup, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        SteppedConnect connect = setup.on(setup.site(0), "streams", STREAMS);
        FieldTruth truth = new FieldTruth(connect.jira());
        List<Long> epics = Stream.generate(() -> connect.jira().site().create("ALPHA", epic -> epic.type("Epic")))
                .limit(2)
                .toList();
        long id = connect.jira()
                .site()
                .create("ALPHA", issue -> IntStream.range(0, 15).forEach(n -> change(issue, random, epics, List.of())));
        List<Instant> instants =
                new ArrayList<>(List.of(connect.site.clock.instant().minusSeconds(1)));
        catchUp(connect);
        for (int edit = 0; edit < 40; edit++) {
            connect.site.clock.advance(Duration.ofSeconds(random.nextInt(10, 100)));
            List<Attachment> files = connect.jira().truth().issue(id).attachments();
            connect.edit(
                    id,
                    issue ->
                            IntStream.range(0, random.nextInt(1, 4)).forEach(n -> change(issue, random, epics, files)));
            Instant edited = connect.jira().truth().issue(id).updated();
            instants.addAll(List.of(edited, edited.minusMillis(1), edited.plusMillis(random.nextInt(100_000))));
            if (random.nextInt(3) == 0) {
                assertSendsOnlyChanges(random.nextInt(4) == 0 ? setup.start(connect) : connect);
            }
        }
        assertSendsOnlyChanges(connect);

        for (Instant instant : instants) {
            Map<String, Set<Element>> expected = truth.at(id, instant);
            assertThat(holding(connect, FIELDS, id, instant)
                            .map(row -> Map.entry(
                                    row.getString("fieldId"),
                                    new Element(row.getString("valueId"), row.getString("value")))))
                    .containsExactlyInAnyOrderElementsOf(expected.entrySet().stream()
                            .flatMap(field ->
                                    field.getValue().stream().map(element -> Map.entry(field.getKey(), element)))
                            .toList());
            assertThat(holding(connect, "issue_sprint_periods", id, instant)
                            .map(row -> row.get("sprintId").toString()))
                    .containsExactlyInAnyOrderElementsOf(expected.getOrDefault(SPRINT, Set.of()).stream()
                            .map(Element::id)
                            .toList());
        }
        assertThat(connect.compacted(FIELDS).values()).noneMatch(row -> row.getBoolean("inferred"));
    }

    @InEverySetup
    void aRebuildEqualsTheRunningResultAfterCrashesRenamesAndUnloggedChanges(Setup setup) {
        SteppedConnect connect = setup.on(setup.site(0), "streams", STREAMS);
        long id = connect.jira()
                .site()
                .create(
                        "ALPHA",
                        issue -> issue.labels("a", "b").fixVersions(10_000).sprints(2));
        catchUp(connect);
        List<Consumer<IssueEdit>> edits = List.of(
                issue -> issue.transition("Done").sprints(2, 4),
                issue -> issue.transition("To Do").sprints(4),
                issue -> connect.jira().catalogue().rename(Kind.VERSIONS, 10_000, "Renamed"),
                issue -> issue.raw("labels", List.of()));
        List<IngestionRecord> sent = new ArrayList<>();

        for (Consumer<IssueEdit> edit : edits) {
            connect.site.clock.advance(Duration.ofMinutes(1));
            connect.edit(id, edit);
            if (!setup.exactlyOnce) {
                connect.tasks.forEach(SteppedTask::poll);
                connect.crashBeforeFlush();
                setup.start(connect);
            }
            sent.addAll(catchUp(connect));
        }

        SteppedConnect rebuilt = setup.start(new SteppedConnect(connect.site, "streams", STREAMS));
        catchUp(rebuilt);
        PERIODS.forEach(
                stream -> assertThat(connect.compacted(stream)).isNotEmpty().isEqualTo(rebuilt.compacted(stream)));
        assertThat(Steps.tombstones(Steps.inStream(FIELDS, sent)))
                .as("of the two labels")
                .hasSize(2);
    }

    private static void assertSendsOnlyChanges(SteppedConnect connect) {
        Map<String, Map<Struct, Struct>> before = PERIODS.stream().collect(toMap(stream -> stream, connect::compacted));
        List<IngestionRecord> sent = catchUp(connect);
        before.forEach((stream, rows) -> assertThat(Steps.inStream(stream, sent).stream()
                        .filter(record ->
                                record.value() == null || record.value().equals(rows.get((Struct) record.key())))
                        .map(IngestionRecord::key))
                .as(stream)
                .isEmpty());
    }

    private static Stream<Struct> holding(SteppedConnect connect, String stream, long id, Instant instant) {

        return connect.compacted(stream).values().stream()
                .filter(row ->
                        row.getInt64("issueId") == id && !instant.isBefore(((Date) row.get("startDate")).toInstant()))
                .filter(row -> !(row.get("endDate") instanceof Date end) || instant.isBefore(end.toInstant()));
    }

    private static void change(IssueEdit issue, SplittableRandom random, List<Long> epics, List<Attachment> files) {
        long[] some = random.longs(random.nextInt(4), 0, 3).distinct().toArray();
        long[] versions = LongStream.of(some).map(n -> 10_000 + n).toArray();
        int n = random.nextInt(3);
        switch (random.nextInt(32)) {
            case 0, 1 ->
                issue.transition(List.of("To Do", "In Progress", "Done").get(n));
            case 2 -> issue.priority(List.of("High", "Low", "Medium").get(n));
            case 3 -> issue.type(List.of("Story", "Task", "Bug").get(n));
            case 4 -> issue.assign(n - 1);
            case 5 -> issue.reporter(n);
            case 6 -> issue.summary("Summary " + n).description("Left out " + n);
            case 7 -> issue.due(n == 0 ? null : LocalDate.of(2026, 3, n));
            case 8 ->
                issue.labels(
                        LongStream.of(some).mapToObj(label -> "label" + label).toArray(String[]::new));
            case 9 -> issue.components(versions);
            case 10 -> issue.fixVersions(versions);
            case 11 -> issue.affectedVersions(versions);
            case 12, 13 ->
                issue.sprints(LongStream.of(some).map(sprint -> sprint + 1).toArray());
            case 14 -> issue.parent(n == 2 ? 0 : epics.get(n));
            case 15 -> issue.move(List.of("ALPHA", "BETA", "GAMMA").get(n));
            case 16 -> issue.securityLevel(n == 0 ? 0 : 9_999L + n);
            case 17 -> issue.blocks(epics.get(n % 2), random.nextBoolean());
            case 18 -> issue.trackingTime(work -> work.addWorklog(7_200L * (n + 1)));
            case 19 ->
                files.stream()
                        .skip(n)
                        .findFirst()
                        .ifPresentOrElse(file -> issue.detach(file.id()), () -> issue.attach("file" + n, 1));
            default -> issue.choose(CUSTOM.get(random.nextInt(CUSTOM.size())), some);
        }
    }
}
