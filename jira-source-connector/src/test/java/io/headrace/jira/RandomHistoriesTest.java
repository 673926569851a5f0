package io.headrace.jira;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.IngestionRecord;
import io.headrace.simulator.jira.IssueTruth;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.util.ExceptionUtils;

/** Run more with {@code -Dheadrace.histories=20000}, or one alone by adding {@code -Dheadrace.first.seed=N}. */
class RandomHistoriesTest {
    /** For each stream, some columns that include its key, and the rows that an issue should have in them. */
    private record Expectation(String stream, List<String> columns, Function<IssueTruth, Stream<List<?>>> rows) {}

    private static final List<Expectation> EXPECTATIONS = List.of(
            new Expectation(
                    "issues",
                    List.of("id", "key", "summary", "status", "updateDate"),
                    issue -> Stream.of(List.of(
                            issue.id(), issue.key(), issue.summary(), issue.status(), Date.from(issue.updated())))),
            new Expectation(
                    "comments",
                    List.of("issueId", "id"),
                    issue -> issue.comments().stream().map(comment -> List.of(issue.id(), comment.id()))),
            new Expectation(
                    "worklogs",
                    List.of("issueId", "id", "timeSpentSeconds"),
                    issue -> issue.worklogs().stream()
                            .map(worklog -> List.of(issue.id(), worklog.id(), worklog.seconds()))),
            new Expectation(
                    "issue_changelogs",
                    List.of("issueId", "historyId", "itemIndex"),
                    issue -> issue.histories().stream()
                            .flatMap(history -> IntStream.range(
                                            0, history.changes().size())
                                    .mapToObj(item -> List.of(issue.id(), history.id(), item)))),
            new Expectation(
                    "domain.issues",
                    List.of("id", "issue_key", "title"),
                    issue -> Stream.of(List.of(domainId(issue), issue.key(), issue.summary()))),
            new Expectation(
                    "domain.issue_labels",
                    List.of("issue_id", "label_name"),
                    issue -> issue.labels().stream().map(label -> List.of(domainId(issue), label))),
            new Expectation(
                    "domain.issue_comments",
                    List.of("id"),
                    issue -> issue.comments().stream()
                            .map(comment -> List.of("jira:JiraIssueComment:1:" + issue.id() + ":" + comment.id()))));

    @Test
    void topicsEndUpEqualToJira() {
        long first = Long.getLong("headrace.first.seed", 0);
        List<String> failures = LongStream.range(first, first + Long.getLong("headrace.histories", 300))
                .parallel()
                .mapToObj(RandomHistoriesTest::failureOf)
                .flatMap(Optional::stream)
                .toList();

        assertThat(failures.stream().limit(5))
                .as("the first of %d failures", failures.size())
                .isEmpty();
    }

    private static Optional<String> failureOf(long seed) {
        try {
            check(seed);
            return Optional.empty();
        } catch (AssertionError | RuntimeException failure) {
            return Optional.of("\nSeed " + seed + ": " + ExceptionUtils.readStackTrace(failure));
        }
    }

    private static void check(long seed) {
        List<Expectation> expectations = EXPECTATIONS.subList(0, new int[] {1, 4, 7}[(int) (seed % 3)]);
        RandomHistory history = new RandomHistory(
                seed,
                String.join(",", expectations.stream().map(Expectation::stream).toList()));
        history.connect.onRecord = new Watch(history)::check;

        history.play();
        history.settle();

        List<IssueTruth> truth = history.jira.truth().issues(history.filter);
        expectations.forEach(expectation -> assertEqual(history.connect, expectation, truth));
        assertThat(history.connect.runAfter(Duration.ofHours(1)))
                .as("an idle round")
                .isEmpty();
        assertThat(history.restartAndRun()).as("a clean restart").isEmpty();
    }

    private static void assertEqual(SteppedConnect connect, Expectation expectation, List<IssueTruth> truth) {
        List<List<?>> expected = truth.stream().flatMap(expectation.rows()).toList();
        List<List<?>> actual = new ArrayList<>();
        connect.compacted(expectation.stream()).forEach((key, value) -> {
            List<?> row = expectation.columns().stream().map(value::get).toList();
            actual.add(row);
        });
        assertThat(actual).as(expectation.stream()).containsExactlyInAnyOrderElementsOf(expected);
    }

    private static String domainId(IssueTruth issue) {
        return "jira:JiraIssue:1:" + issue.id();
    }

    /** What must hold of every record as it is sent, whatever the topics hold in the end. */
    private static final class Watch {
        private final RandomHistory history;
        private final Map<List<?>, Optional<Struct>> latest = new HashMap<>();

        Watch(RandomHistory history) {
            this.history = history;
        }

        void check(IngestionRecord record) {
            Optional<Struct> value = Optional.ofNullable((Struct) record.value());
            Optional<Struct> before = latest.getOrDefault(List.of(record.topic(), record.key()), Optional.empty());
            latest.put(List.of(record.topic(), record.key()), value);
            boolean issue = record.topic().equals("jira.issues");
            if (issue && value.isEmpty()) {
                assertThat(history.departed)
                        .as("issues that may get a tombstone")
                        .contains(SteppedConnect.id(record));
            }
            if (history.connect.isExactlyOnce()) {
                if (issue && "filtered".equals(record.headers().get("headrace.delete.reason"))) {
                    assertThat(history.jira.truth().issues(history.filter))
                            .as("the version sent, if it is still current and within the filter")
                            .filteredOn(current -> current.id() == SteppedConnect.id(record))
                            .<Object>map(current -> Date.from(current.updated()))
                            .doesNotContain(before.orElseThrow().get("updateDate"));
                }
                assertThat(value).as("a repeat in %s", record.topic()).isNotEqualTo(before);
                if (issue && value.isPresent() && before.isPresent()) {
                    assertThat((Date) value.get().get("updateDate"))
                            .as("the next version of %s", record.key())
                            .isAfterOrEqualTo((Date) before.get().get("updateDate"));
                }
            }
        }
    }
}
