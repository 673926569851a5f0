package io.headrace.sandbox.jira;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.sandbox.BlackBox;
import io.headrace.sandbox.Sandbox;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Message;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.IssueTruth;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Request;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@BlackBox
class IssueSyncIT {
    private static final int ISSUES = 5_000;
    private static final int TASKS = 3;

    private JiraSimulator jira;
    private Connector connector;
    private Topic issues;
    private List<Long> childless;
    private int round;

    @ParameterizedTest
    @EnumSource
    void sendsEachIssueOnceAndThenOnlyWhatChanges(Deployment deployment, Sandbox sandbox) {
        SimulatedSite site = sandbox.closeLater(
                SimulatedSite.serve(JiraSimulator.builder(deployment).issues(ISSUES)));
        jira = site.jira();
        childless = jira.truth().issues("issuetype = Bug").stream()
                .filter(issue -> issue.subtasks().isEmpty())
                .map(IssueTruth::id)
                .toList();
        issues = sandbox.stream("issues");
        connector = sandbox.create(site.config(Map.of("tasks.max", "" + TASKS, "poll.interval", "500ms")));

        connector.awaitRunning(TASKS);
        connector.await("the load", () -> issues.messages().size() >= ISSUES);
        assertThat(issues.messages())
                .hasSize(ISSUES)
                .allMatch(message -> operation(message).equals("snapshot"));
        assertThat(Mirror.of(issues, jira)).matches(Mirror::isExact);

        anEditArrivesWithinTwoPolls();
        sendsOnlyTheChangesMadeWhileStopped(() -> {});
        sendsOnlyTheChangesMadeWhileStopped(() -> connector.patch(Map.of("tasks.max", "2")));
        connector.awaitRunning(2);

        connector.stop();
        assertThat(Mirror.repeats(issues)).isEmpty();
        assertThat(Mirror.of(issues, jira)).matches(Mirror::isExact);
    }

    /** Polls are counted, not timed: the site holds them, and lets two of each task through. */
    private void anEditArrivesWithinTwoPolls() {
        Semaphore gate = new Semaphore(0, true);
        jira.beforeRequest(request -> {
            if (isPoll(request)) {
                gate.acquireUninterruptibly();
            }
        });
        try {
            long id = childless.get(childless.size() - 1);
            for (int poll = 1; poll <= 2; poll++) {
                connector.await(
                        "a poll of each task", () -> gate.availablePermits() == 0 && gate.getQueueLength() == TASKS);
                if (poll == 1) {
                    jira.site().edit(id, edit -> edit.summary("Edited"));
                }
                gate.release(TASKS);
            }
            connector.await("the edit", () -> issues.messages().size() > ISSUES);
            Message edit = issues.messages().get(ISSUES);
            assertThat(edit.value().path("summary").asText()).isEqualTo("Edited");
            assertThat(operation(edit)).isEqualTo("update");
        } finally {
            gate.release(Integer.MAX_VALUE / 2);
        }
    }

    private static boolean isPoll(Request request) {
        return request.target().contains("/search") && request.body().contains("updated >");
    }

    /** The deletions are spread over all tasks, and a task can only find its own by comparing everything. */
    private void sendsOnlyTheChangesMadeWhileStopped(Runnable reconfigure) {
        connector.stop();
        int before = issues.messages().size();
        round++;
        List<Long> deleted = IntStream.range(0, 20)
                .mapToObj(i -> childless.get(i * 9 + round))
                .toList();
        deleted.forEach(jira.site()::delete);
        long created = jira.site().create("BETA");
        reconfigure.run();
        connector.resume();

        connector.await("the changes", () -> issues.messages().size() > before + deleted.size());
        List<Message> sent = issues.messages().stream().skip(before).toList();
        assertThat(sent)
                .filteredOn(Message::isTombstone)
                .allMatch(tombstone -> "gone".equals(tombstone.headers().get("headrace.delete.reason")))
                .extracting(IssueSyncIT::id)
                .containsExactlyInAnyOrderElementsOf(deleted);
        assertThat(sent)
                .filteredOn(message -> !message.isTombstone())
                .allMatch(message -> operation(message).equals("create"))
                .extracting(IssueSyncIT::id)
                .containsExactly(created);
    }

    private static long id(Message message) {
        return message.key().path("id").asLong();
    }

    private static String operation(Message message) {
        return message.headers().get("headrace.op");
    }
}
