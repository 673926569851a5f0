package io.headrace.sandbox.jira;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.sandbox.BlackBox;
import io.headrace.sandbox.Sandbox;
import io.headrace.sandbox.cluster.Connector;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.sandbox.cluster.Wait;
import io.headrace.sandbox.cluster.Worker;
import io.headrace.simulator.jira.JiraSimulator;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** While a worker stands still, another may take over its task and send a newer version of what it had read. */
@BlackBox
@DisabledOnOs(OS.WINDOWS)
class FrozenWorkerIT {
    private static final long ISSUE = 10_003;

    /** Longer than the 5 seconds that a task overlooks. */
    private static final Duration FREEZE = ofSeconds(7);

    @Test
    void whatWasReadBeforeAFreezeIsNotSent(Sandbox sandbox) throws Exception {
        SimulatedSite site =
                sandbox.closeLater(SimulatedSite.serve(JiraSimulator.cloud().issues(10)));
        JiraSimulator jira = site.jira();
        Worker worker = sandbox.startWorker(Sandbox.workerOptions().exactlyOnce(false));
        Topic issues = sandbox.stream("issues");
        Connector connector = sandbox.create(
                worker, site.config(Map.of("exactly.once.support", "requested", "poll.interval", "500ms")));
        connector.await("the load", () -> Mirror.of(issues, jira).isExact());

        AtomicBoolean frozen = new AtomicBoolean();
        jira.beforeRequest(request -> {
            boolean readsWholeIssues =
                    request.path().endsWith("/bulkfetch") && request.body().contains("*all");
            if (readsWholeIssues && frozen.compareAndSet(false, true)) {
                worker.jvm().freeze();
            }
        });
        jira.site().edit(ISSUE, issue -> issue.summary("Before the freeze"));
        // The connector's own waits would ask the frozen worker for its status.
        Wait.patiently("the freeze").untilTrue(frozen);
        Thread.sleep(FREEZE.toMillis());
        jira.site().edit(ISSUE, issue -> issue.summary("During the freeze"));
        worker.jvm().thaw();

        connector.await("the newer version", () -> Mirror.of(issues, jira).isExact());
        assertThat(issues.messages())
                .map(message -> message.value().path("summary").asText())
                .doesNotContain("Before the freeze");
    }
}
