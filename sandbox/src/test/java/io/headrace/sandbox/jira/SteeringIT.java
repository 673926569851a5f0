package io.headrace.sandbox.jira;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.sandbox.BlackBox;
import io.headrace.sandbox.Sandbox;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Message;
import io.headrace.sandbox.cluster.Rest;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.simulator.jira.IssueTruth;
import io.headrace.simulator.jira.JiraSimulator;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What an operator does to a connector that has finished its first load. */
@BlackBox
class SteeringIT {
    private static final Map<String, String> CURSOR = Map.of("state", "cursor");
    private static final String FILTER = "project = ALPHA";

    private JiraSimulator jira;
    private Connector connector;
    private Topic issues;
    private List<Long> loaded;
    private int seen;

    @BeforeEach
    void load(Sandbox sandbox) {
        SimulatedSite site =
                sandbox.closeLater(SimulatedSite.serve(JiraSimulator.cloud().issues(200)));
        jira = site.jira();
        issues = sandbox.stream("issues");
        connector = sandbox.create(site.config(
                Map.of("jira.jql", FILTER, "tasks.max", "2", "poll.interval", "500ms", "reconcile.interval", "1s")));
        loaded = jira.truth().ids(FILTER);
        expect(loaded);
    }

    @Test
    void issuesThatGoGetTombstonesWithTheirReason() {
        List<Long> epics = jira.truth().ids(FILTER + " AND issuetype = Epic").subList(0, 3);
        jira.site().delete(epics.get(0));
        jira.site().hide(epics.get(1));
        jira.site().edit(epics.get(2), edit -> edit.move("BETA"));

        connector.awaitAsserted(() -> assertThat(issues.messages())
                .filteredOn(Message::isTombstone)
                .extracting(message -> id(message) + " " + message.headers().get("headrace.delete.reason"))
                .containsExactlyInAnyOrder(epics.get(0) + " gone", epics.get(1) + " gone", epics.get(2) + " filtered"));
    }

    @Test
    void patchingTheCursorSendsEverythingSinceAgainOnce() {
        Instant since = jira.truth().issue(loaded.get(100)).updated();
        connector.stop();
        assertThatThrownBy(() -> connector.patchOffset(CURSOR, Map.of("updated", "last spring")))
                .isInstanceOf(Rest.Refused.class)
                .hasMessageContaining("last spring");
        connector.patchOffset(CURSOR, Map.of("updated", since.toString()));
        connector.resume();

        expect(updatedBetween(since, Instant.MAX));
        aRestartSendsNothing();
    }

    @Test
    void deletingTheOffsetsStartsOver() {
        connector.stop();
        connector.deleteOffsets();
        assertThat(connector.offsets()).isEmpty();
        connector.resume();

        expect(loaded);
        aRestartSendsNothing();
    }

    @Test
    void aResendRequestSendsItsRangeOnceAndKeepsPendingDeletions() {
        Instant from = jira.truth().issue(loaded.get(40)).updated();
        Instant to = jira.truth().issue(loaded.get(90)).updated();
        connector.stop();
        long deleted = loaded.get(0);
        jira.site().delete(deleted);
        connector.patch(Map.of("resend.id", "first", "resend.from", from.toString(), "resend.to", to.toString()));
        connector.resume();

        expect(Stream.concat(Stream.of(deleted), updatedBetween(from, to).stream())
                .toList());
        assertThat(issues.messages())
                .filteredOn(Message::isTombstone)
                .extracting(SteeringIT::id)
                .containsExactly(deleted);
        aRestartSendsNothing();
    }

    /** These tombstones come only after the tasks have compared everything. */
    private void aRestartSendsNothing() {
        connector.stop();
        List<Long> epics = jira.truth().ids(FILTER + " AND issuetype = Epic");
        epics.forEach(jira.site()::hide);
        connector.resume();
        expect(epics);
    }

    private List<Long> updatedBetween(Instant from, Instant to) {
        return jira.truth().issues(FILTER).stream()
                .filter(issue ->
                        !issue.updated().isBefore(from) && !issue.updated().isAfter(to))
                .map(IssueTruth::id)
                .toList();
    }

    private void expect(List<Long> ids) {
        assertThat(ids).isNotEmpty();
        connector.await(ids.size() + " more records", () -> issues.messages().size() >= seen + ids.size());
        assertThat(issues.messages().stream().skip(seen).map(SteeringIT::id)).containsExactlyInAnyOrderElementsOf(ids);
        seen += ids.size();
    }

    private static long id(Message message) {
        return message.key().path("id").asLong();
    }
}
