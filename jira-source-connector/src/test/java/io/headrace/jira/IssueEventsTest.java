package io.headrace.jira;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.IngestionRecord;
import io.headrace.jira.client.InProcessSite;
import io.headrace.mirror.MirrorMetrics;
import io.headrace.simulator.jira.Fault;
import io.headrace.simulator.jira.IssueEdit;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IssueEventsTest {
    private static final String TOPIC = "jira.issue_events";
    private static final long OLD = 10_001;

    private SteppedConnect connect;

    private void start(Setup setup, String... settings) {
        connect = setup.start(
                new SteppedConnect(new InProcessSite(setup.site(3)), "streams", "issue_events").set(settings));
        connect.run();
        connect.site.clock.advance(Duration.ofSeconds(10));
    }

    private long create(Consumer<IssueEdit> values) {
        long id = connect.jira().site().create("ALPHA", values);
        connect.site.clock.advance(Duration.ofSeconds(10));
        return id;
    }

    private List<IngestionRecord> afterAComparison() {
        return connect.runAfter(Duration.ofHours(2));
    }

    private static List<Struct> events(List<IngestionRecord> records) {
        return records.stream()
                .filter(record -> record.topic().equals(TOPIC))
                .map(record -> (Struct) record.value())
                .toList();
    }

    private static List<String> texts(List<IngestionRecord> records, String... columns) {
        return events(records).stream()
                .map(event ->
                        Stream.of(columns).map(column -> "" + event.get(column)).collect(joining(" ")))
                .toList();
    }

    @InEverySetup
    void editsBetweenPollsAreEventsInOrderWithTheValuesOfTheirTime(Setup setup) {
        start(setup);
        long id = create(issue -> issue.priority("Low").summary("Smoke"));
        connect.edit(id, issue -> issue.by(2).priority("Highest").summary("Fire"));
        connect.edit(id, issue -> issue.addComment("On it"));
        connect.edit(id, issue -> issue.transition("In Progress"));
        connect.edit(id, issue -> issue.move("BETA"));

        List<IngestionRecord> sent = connect.poll();

        assertThat(texts(sent, "type", "projectKey", "priority", "status", "summary"))
                .containsExactly(
                        "created ALPHA Low To Do Smoke",
                        "updated ALPHA Highest To Do Fire",
                        "commented ALPHA Highest To Do Fire",
                        "updated ALPHA Highest In Progress Fire",
                        "updated BETA Highest In Progress Fire");
        assertThat(events(sent).get(1).get("actorId"))
                .isEqualTo(connect.jira().people().id(2));
        assertThat(sent.get(0).headers()).containsKeys("headrace.event.created", "headrace.entered.priority.Low");
        assertThat(sent.get(1).headers()).containsKey("headrace.entered.priority.Highest");
        assertThat(sent.get(3).headers())
                .containsKey("headrace.changed.status")
                .doesNotContainKey("headrace.entered.priority.Highest");
        assertThat(connect.compacted("issue_events")).hasSize(5);
    }

    @Test
    void noWildcardSelectsIt() {
        SteppedConnect all = SteppedConnect.on(JiraSimulator.cloud().issues(0), "streams", "*, issue_*");

        assertThat(all.config().streams().contains("issue_events")).isFalse();
    }

    @InEverySetup
    void theFirstChangeToAnOldIssueIsNewsInIncrementalMode(Setup setup) {
        start(
                setup,
                "mode",
                "incremental",
                "streams",
                "issues, issue_events, comments, worklogs, issue_changelogs, domain.issue_comments");
        connect.edit(OLD, issue -> issue.addComment("At last"));
        connect.edit(OLD, issue -> issue.summary("Woken").addWorklog(60));

        List<IngestionRecord> sent = connect.poll();

        assertThat(texts(sent, "type")).containsExactly("commented", "updated");
        assertThat(sent)
                .filteredOn(record -> record.headers().containsKey("headrace.created"))
                .extracting(IngestionRecord::topic)
                .containsExactlyInAnyOrder(
                        TOPIC,
                        TOPIC,
                        "jira.comments",
                        "jira.worklogs",
                        "jira.issue_changelogs",
                        "jira.domain.issue_comments");
        assertThat(sent)
                .filteredOn(record -> record.topic().equals("jira.issues"))
                .extracting(record -> record.headers().get("headrace.op"))
                .containsExactly("snapshot");
    }

    @Test
    void noEventWaitsForAFlush() {
        start(Setup.DATA_CENTER_AT_LEAST_ONCE, "streams", "issues, issue_events", "restricted.content", "withhold");
        create(issue -> {});
        connect.jira().site().delete(OLD);
        connect.site.clock.advance(Duration.ofHours(2));

        List<IngestionRecord> sent = connect.worker.sentBy(() -> {
            connect.tasks.get(0).poll();
            connect.tasks.get(0).lookBack();
        });

        assertThat(sent).extracting(IngestionRecord::topic).containsOnly(TOPIC);
        assertThat(texts(sent, "type")).containsExactly("created", "deleted");
    }

    @InEverySetup
    void anIssueThatIsHiddenAndShownAgainRepeatsNothing(Setup setup) {
        start(setup);
        long id = create(issue -> {});
        connect.poll();
        connect.jira().site().hide(id);
        Struct deletion = events(afterAComparison()).get(0);
        connect.start(2).jira().site().unhide(id);
        connect.edit(id, issue -> issue.summary("Back"));

        assertThat(deletion.schema().fields())
                .filteredOn(field -> deletion.get(field) != null)
                .extracting(Field::name)
                .containsExactly("issueId", "type", "time");
        assertThat(texts(afterAComparison(), "type")).containsExactly("updated");
        connect.jira().site().delete(id);
        assertThat(texts(afterAComparison(), "type")).containsExactly("deleted");
        assertThat(connect.compacted("issue_events")).hasSize(4);
    }

    @Test
    void leavingTheFilterIsNoDeletionEvenUnderTighterPrivacy() {
        start(Setup.CLOUD_EXACTLY_ONCE, "jira.jql", "status != Done", "delete.mode", "gone");
        long id = create(issue -> {});
        connect.poll();
        connect.edit(id, issue -> issue.transition("Done"));

        assertThat(afterAComparison()).isEmpty();
        assertThat(connect.set("personal.data", "drop").start(1).run()).isEmpty();
    }

    @Test
    void anIncompleteHistoryOnlyDelaysEvents() {
        start(Setup.CLOUD_EXACTLY_ONCE);
        long id = create(issue -> {});
        IntStream.range(0, 120).forEach(edit -> connect.edit(id, issue -> issue.summary("Edit " + edit)));
        List.of("changelog/bulkfetch", id + "/changelog")
                .forEach(path ->
                        connect.jira().faults().add(Fault.status(500).on(path).always()));
        assertThat(connect.poll()).isEmpty();
        connect.jira().faults().clear();

        assertThat(texts(afterAComparison(), "summary"))
                .hasSize(121)
                .startsWith("Issue " + id, "Edit 0")
                .endsWith("Edit 119");
        assertThat(connect.metric(MirrorMetrics.LEDGER_BYTES)).isLessThan(500);
        connect.edit(id, issue -> issue.summary("Last"));
        assertThat(texts(connect.poll(), "summary")).containsExactly("Last");
    }

    @Test
    void aRemovedIssueIsForgottenOnceItsEventsAreTooOldToSend() {
        start(Setup.CLOUD_EXACTLY_ONCE);
        double before = connect.metric(MirrorMetrics.LEDGER_BYTES);
        long id = create(issue -> issue.addComment("Secret"));
        connect.poll();
        connect.jira().site().hide(id);
        afterAComparison();
        assertThat(connect.metric(MirrorMetrics.LEDGER_BYTES)).isGreaterThan(before);

        connect.runAfter(Duration.ofDays(92));

        assertThat(connect.metric(MirrorMetrics.LEDGER_BYTES)).isEqualTo(before);
        connect.jira().site().unhide(id);
        assertThat(afterAComparison()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"pseudonymize", "drop"})
    void tighterPrivacyReplacesEventsAndRaisesNoAlert(String mode) {
        start(Setup.CLOUD_EXACTLY_ONCE);
        String person = connect.jira().people().id(3);
        String mention = connect.jira().people().mention(3);
        long id = create(issue -> issue.summary("Ask " + mention));
        connect.edit(id, issue -> issue.by(3).assign(3));
        connect.edit(id, issue -> issue.summary("Thank " + mention));
        assertThat(connect.poll().toString()).contains(person);

        connect.set("personal.data", mode, "personal.data.key", "a key that is long enough")
                .start(1);

        assertThat(connect.run())
                .hasSize(3)
                .allSatisfy(record -> assertThat(record.headers().keySet())
                        .contains("headrace.snapshot")
                        .noneMatch(name -> name.startsWith("headrace.event")));
        assertThat(connect.compacted("issue_events").toString()).doesNotContain(person);
    }

    @Test
    void whatIsWithheldMakesNoEventAndNoTombstone() {
        start(Setup.DATA_CENTER_EXACTLY_ONCE, "restricted.content", "withhold");
        long id = create(issue -> issue.restrictComment(issue.addComment("Hush"), "role:Developers"));
        assertThat(texts(connect.poll(), "type")).containsExactly("created");

        long level =
                connect.jira().catalogue().list(Kind.SECURITY_LEVELS).get(0).id();
        connect.edit(id, issue -> issue.securityLevel(level));
        assertThat(connect.poll()).isEmpty();
        connect.jira().site().delete(id);
        assertThat(afterAComparison()).isEmpty();
    }
}
