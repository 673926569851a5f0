package io.headrace.sandbox.jira;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.sandbox.BlackBox;
import io.headrace.sandbox.Sandbox;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.cluster.Wait;
import io.headrace.simulator.jira.JiraSimulator;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

@BlackBox
class PauseIT {
    private static final Duration QUIET = Duration.ofSeconds(3);

    @Test
    void aPausedConnectorLeavesJiraAloneAndCatchesUpWhenResumed(Sandbox sandbox) throws Exception {
        SimulatedSite site =
                sandbox.closeLater(SimulatedSite.serve(JiraSimulator.cloud().issues(10)));
        JiraSimulator jira = site.jira();
        Topic issues = sandbox.stream("issues");
        Connector connector = sandbox.create(site.config(Map.of("poll.interval", "500ms")));
        connector.await("the load", () -> Mirror.of(issues, jira).isExact());

        connector.pause();

        AtomicLong seen = new AtomicLong(-1);
        Wait.patiently("Jira to be left alone").during(QUIET).until(() -> {
            long requests = jira.counters().requests();
            return seen.getAndSet(requests) == requests;
        });
        jira.site().edit(10_003, issue -> issue.summary("During the pause"));
        assertThat(jira.counters().requests()).isEqualTo(seen.get());

        connector.resume();

        connector.await("the edit", () -> Mirror.of(issues, jira).isExact());
        connector.awaitRunning(1);
    }
}
