package io.headrace.jira;

import static io.headrace.jira.SteppedConnect.loaded;
import static io.headrace.jira.SteppedConnect.summary;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.IssueTruth;
import io.headrace.simulator.jira.JiraSimulator;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.kafka.connect.errors.ConnectException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SendingAgainTest {
    private static final Map<String, String> CURSOR = Map.of("state", "cursor");

    @OnBothDeployments
    void aChangedShapeSendsThatStreamAgainOnce(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 40, "streams", "issues,worklogs");

        assertThat(connect.set("issue.fields.exclude", "description").start(2).run())
                .hasSize(40)
                .allMatch(record -> record.topic().equals("jira.issues"))
                .allMatch(record -> record.headers().containsKey("headrace.snapshot"));
        assertThat(connect.start(1).run()).isEmpty();
    }

    @OnBothDeployments
    void aNewStreamSendsOnlyItself(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 40);
        int comments = connect.jira().truth().issues().stream()
                .mapToInt(issue -> issue.comments().size())
                .sum();

        assertThat(connect.set("streams", "issues, Comments").start(1).run())
                .hasSize(comments)
                .allMatch(record -> record.topic().equals("jira.comments"));
    }

    @OnBothDeployments
    void aStreamTurnedOffAndOnCatchesUpOnWhatWent(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 0, "streams", "issues,comments");
        long id = connect.jira().site().create("ALPHA");
        long comment = connect.jira().site().addComment(id, "Soon gone");
        connect.run();
        connect.jira().site().delete(id);
        assertThat(summary(connect.set("streams", "issues").start(1).run())).containsExactly("delete " + id + " gone");

        assertThat(summary(connect.set("streams", "issues,comments").start(1).run()))
                .containsExactly("delete " + comment + " gone");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2026-03-02T09:30:00Z", "2026-03-02T01:30:00.000-0800", "2026-03-02T17:30:00+08:00"})
    void aCursorSetByHandSendsAllSinceOnceInEveryTask(String date) {
        SteppedConnect connect = loaded(Deployment.CLOUD, 100);
        connect.edit(10_000, issue -> issue.summary("Before the date"));
        connect.site.clock.advance(ofHours(1));
        List.of(10_001L, 10_040L, 10_080L).forEach(id -> connect.edit(id, issue -> issue.summary("After it")));
        connect.run();

        for (int rewind = 0; rewind < 2; rewind++) {
            Map<String, Object> edited = new HashMap<>(connect.offsets.get(CURSOR));
            edited.put("updated", date);
            connect.start(3).offsets.put(CURSOR, edited);
            connect.tasks.get(2).poll();
            assertThat(connect.tasks.get(2).isSetUp())
                    .as("a task that starts before the first")
                    .isFalse();

            assertThat(summary(connect.runAfter(ofMinutes(1))))
                    .containsExactlyInAnyOrder("snapshot 10001", "snapshot 10040", "snapshot 10080");
            assertThat(connect.start(2).run()).isEmpty();
        }
    }

    @OnBothDeployments
    void aRequestResumesAfterACrashAndKeepsPendingDeletions(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 200, "max.split.size", "10");
        connect.jira().site().delete(10_199);
        connect.log.clear();
        connect.set("resend.id", "monday").start(1).tasks.get(0).lookBack();
        connect.crash(new SplittableRandom(1));
        assertThat(connect.log).hasSizeBetween(1, 198);

        connect.start(3).run();

        assertThat(summary(connect.log)).hasSize(200).doesNotHaveDuplicates().contains("delete 10199 gone");
        assertThat(connect.start(1).run()).isEmpty();
        assertThat(connect.set("resend.id", "").start(1).run()).isEmpty();
    }

    @Test
    void aRequestCanBeLimitedToARangeAlsoInInitialMode() {
        SteppedConnect connect = loaded(Deployment.DATA_CENTER, 50, "mode", "initial");
        List<Instant> dates = connect.jira().truth().issues().stream()
                .map(IssueTruth::updated)
                .sorted()
                .toList();
        connect.set(
                "resend.id",
                "1",
                "resend.from",
                dates.get(10).toString(),
                "resend.to",
                dates.get(19).toString());

        assertThat(connect.start(1).run()).hasSize(10);
    }

    @Test
    void offsetsOfAnotherSiteAreRefusedUnlessTheSiteMoved() {
        SteppedConnect first = loaded(Deployment.DATA_CENTER, 5);
        SteppedConnect second =
                SteppedConnect.on(JiraSimulator.dataCenter().issues(5).contextPath("/other"));
        second.offsets.putAll(first.offsets);

        assertThatThrownBy(second::run).hasMessageContaining("another site").hasMessageContaining("/other");
        assertThat(second.log).isEmpty();
    }

    @Test
    void offsetsOfALaterReleaseAreRefused() {
        SteppedConnect connect = loaded(Deployment.CLOUD, 5);
        connect.offsets.put(Map.of("state", "page", "id", "9984"), Map.of("version", 3L));

        assertThatThrownBy(connect.start(1)::run).hasMessageContaining("format 3");
    }

    static Stream<Arguments> nonsense() {
        return Stream.of(
                Arguments.of(CURSOR, Map.of("updated", "yesterday-ish"), "needs a date"),
                Arguments.of(CURSOR, Map.of("update", "2026-01-01"), "needs a date"),
                Arguments.of(CURSOR, Map.of("updated", "2999-01-01"), "in the future"),
                Arguments.of(Map.of("state", "cursors"), Map.of("updated", "2026-01-01"), "cannot be set by hand"),
                Arguments.of(Map.of("state", "page", "id", "32"), Map.of("entries", "AAAA"), "cannot be set by hand"),
                Arguments.of(Map.of("state", "origin"), Map.of("firstStart", "2026-01-01"), "needs its site"));
    }

    @ParameterizedTest
    @MethodSource("nonsense")
    void nonsenseOffsetsAreRefused(Map<String, ?> partition, Map<String, ?> offset, String message) {
        assertThatThrownBy(() -> new JiraSourceConnector().alterOffsets(Map.of(), Map.of(partition, offset)))
                .isInstanceOf(ConnectException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aPartOfTheLedgerCannotBeDeletedAlone() {
        Map<Map<String, ?>, Map<String, ?>> edit = new HashMap<>();
        edit.put(Map.of("state", "directory", "block", "1/1"), null);

        assertThatThrownBy(() -> new JiraSourceConnector().alterOffsets(Map.of(), edit))
                .hasMessageContaining("resend.id");
    }

    @Test
    void aDateAndAResetAreAccepted() {
        Map<Map<String, ?>, Map<String, ?>> reset = new HashMap<>();
        loaded(Deployment.CLOUD, 5).offsets.keySet().forEach(key -> reset.put(key, null));

        assertThat(new JiraSourceConnector().alterOffsets(Map.of(), reset)).isTrue();
        assertThat(new JiraSourceConnector()
                        .alterOffsets(Map.of(), Map.of(CURSOR, Map.of("updated", "2026-01-31 08:00"))))
                .isTrue();
    }

    @InEverySetup
    void namedStreamsAloneAreSentAgain(Setup setup) {
        SteppedConnect connect = setup.loaded(40, "streams", "issues,comments,worklogs,projects,boards");

        for (String stream : List.of("comments", "projects")) {
            setup.start(connect.set("resend.id", "restore", "resend.streams", stream.toUpperCase(Locale.ROOT)));

            assertThat(Steps.catchUp(connect))
                    .hasSize(connect.compacted(stream).size())
                    .allMatch(record -> record.topic().equals("jira." + stream));
            assertThat(Steps.catchUp(setup.start(connect))).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"1, coments, Did you mean", "1, boards, None of these", "'', issues, need an id"})
    void streamsToSendAgainMustBeSentAndHaveAnId(String id, String streams, String advice) {
        assertThatThrownBy(() -> SteppedConnect.loaded(Deployment.CLOUD, 1, "resend.id", id, "resend.streams", streams))
                .hasMessageContaining(advice);
    }
}
