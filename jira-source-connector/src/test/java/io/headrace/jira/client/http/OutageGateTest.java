package io.headrace.jira.client.http;

import static io.headrace.jira.client.Script.reply;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Script;
import io.headrace.simulator.jira.JiraSimulator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class OutageGateTest {
    private static final JiraRequest FIELDS = JiraRequest.get("/rest/api/2/field");

    @Test
    void otherRequestsWaitUnsentWhileOneProbes() {
        Script script = new Script();
        Jira jira = new InProcessSite(JiraSimulator.cloud(), script).client();
        jira.site();
        CompletableFuture<JsonNode> reply = new CompletableFuture<>();
        Thread other = new Thread(() -> reply.complete(jira.call(FIELDS)));
        AtomicInteger sentInOutage = new AtomicInteger();
        script.answer("/rest", 3, reply(503, "")).answer("/myself", 1, chain -> {
            other.start();
            while (other.isAlive() && other.getState() != Thread.State.WAITING) {
                Thread.onSpinWait();
            }
            sentInOutage.set(script.requestsTo("/field").size());
            return chain.proceed(chain.request());
        });

        assertThat(jira.call(FIELDS)).isEqualTo(reply.join());
        assertThat(sentInOutage).hasValue(1);
    }
}
