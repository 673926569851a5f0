package io.headrace.sandbox.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.sandbox.BlackBox;
import io.headrace.sandbox.Sandbox;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Message;
import io.headrace.sandbox.jira.SimulatedSite;
import io.headrace.simulator.jira.JiraSimulator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** With {@code mode=initial}, only a schedule or a trigger reads Jira after the first load. */
@BlackBox
class JiraSchedulesIT {
    private static final int ISSUES = 40;

    private Sandbox sandbox;
    private SimulatedSite site;
    private Connector connector;
    private long alpha;
    private long beta;

    @BeforeEach
    void serve(Sandbox given) {
        sandbox = given;
        site = sandbox.closeLater(SimulatedSite.serve(JiraSimulator.cloud().issues(ISSUES)));
        alpha = site.jira().truth().ids("project = ALPHA").get(0);
        beta = site.jira().truth().ids("project = BETA").get(0);
    }

    private void load(Map<String, String> settings) {
        Map<String, String> config = site.config(settings);
        config.putAll(Map.of("mode", "initial", "tasks.max", "1"));
        connector = sandbox.create(config);
        connector.await(
                "the first load",
                () -> !events("load-finished").isEmpty()
                        && sandbox.stream("issues").compacted().size() == ISSUES);
    }

    @Test
    void aSecondsCronReadsItsProjectAndARestartRepeatsNoFiring() {
        load(Map.of(
                "schedules", "often", "schedule.often.cron", "*/2 * * * * ?", "schedule.often.partitions", "ALPHA"));
        rename("before", beta, alpha);
        connector.await("the edit", () -> summary(alpha).equals("before"));
        connector.await("a firing", () -> !firings("firing-completed").isEmpty());

        connector.stop();
        int completed = firings("firing-completed").size();
        rename("after", beta, alpha);
        connector.resume();

        connector.await(
                "more firings",
                () -> summary(alpha).equals("after")
                        && firings("firing-completed").size() >= completed + 2);
        assertThat(firings("firing-completed"))
                .doesNotHaveDuplicates()
                .isSorted()
                .allMatch(firing -> firing.matches("schedule:often@.*[02468]Z"));
        assertThat(summary(beta)).isNotIn("before", "after");
    }

    @Test
    void eachTriggerRunsOnceThroughRestarts() {
        load(Map.of());
        rename("first", alpha, beta);

        connector.patch(Map.of("trigger.id", "1", "trigger.partitions", "beta"));
        connector.await(
                "the first trigger",
                () -> firings("firing-completed").contains("trigger:1")
                        && summary(beta).equals("first"));
        assertThat(summary(alpha)).isNotEqualTo("first");

        // A schedule's firing shows that the restarted task has had its chance to repeat the trigger.
        connector.patch(Map.of(
                "schedules", "later", "schedule.later.cron", "* * * * * ?", "schedule.later.partitions", "GAMMA"));
        connector.await(
                "a firing after the restart", () -> firings("firing-completed").size() >= 3);

        connector.patch(Map.of("trigger.id", "2", "trigger.partitions", "issues"));
        connector.await(
                "the second trigger",
                () -> firings("firing-completed").contains("trigger:2")
                        && summary(alpha).equals("first"));
        assertThat(firings("firing-started")).containsOnlyOnce("trigger:1");
        assertThat(firings("firing-completed")).containsOnlyOnce("trigger:1", "trigger:2");
    }

    private void rename(String summary, long... ids) {
        for (long id : ids) {
            site.jira().site().edit(id, edit -> edit.summary(summary));
        }
    }

    private String summary(long id) {
        return sandbox.stream("issues").compacted().values().stream()
                .filter(issue -> issue.path("id").asLong() == id)
                .map(issue -> issue.required("summary").asText())
                .findFirst()
                .orElseThrow();
    }

    private List<String> firings(String event) {
        return events(event).stream()
                .map(status -> status.at("/details/firing").asText())
                .toList();
    }

    private List<JsonNode> events(String event) {
        return sandbox.statusTopic().messages().stream()
                .map(Message::value)
                .filter(status -> status.path("event").asText().equals(event))
                .toList();
    }
}
