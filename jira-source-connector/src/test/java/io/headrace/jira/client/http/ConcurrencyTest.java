package io.headrace.jira.client.http;

import static io.headrace.jira.client.Script.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Script;
import io.headrace.jira.client.Timing;
import io.headrace.jira.client.auth.SharedAuthState;
import io.headrace.jira.client.connection.JiraClient;
import io.headrace.simulator.jira.Fault;
import io.headrace.simulator.jira.JiraServer;
import io.headrace.simulator.jira.JiraSimulator;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Real threads and real waits. Every wait is far longer than the test's own limit, unless it is cancelled. */
@Timeout(180)
class ConcurrencyTest {
    private static final JiraRequest FIELDS = JiraRequest.get("/rest/api/2/field");

    private final Script script = new Script().always("/thing", reply(200, "{}"));
    private final InProcessSite site = new InProcessSite(JiraSimulator.cloud());
    private final SharedAuthState worker =
            new SharedAuthState(Timing.SYSTEM, List.of(script, InProcessSite.answeringFrom(site.simulator)));

    @Test
    void holdsRequestsBeyondTheSlotsAndLetsUrgentOnesGoFirst() throws IOException {
        JiraClient jira = site.client(site.settings("max.concurrent.requests", "2"), worker);
        try (InputStream kept = jira.download(JiraRequest.get("/thing/kept"))) {
            InputStream released = jira.download(JiraRequest.get("/thing/released"));
            List<Caller> callers = List.of(
                    new Caller(jira, JiraRequest.get("/thing/first")).untilWaiting(),
                    new Caller(jira, JiraRequest.get("/thing/second")).untilWaiting(),
                    new Caller(jira.urgent(), JiraRequest.get("/thing/urgent")).untilWaiting());
            assertThat(script.requestsTo("/thing")).hasSize(2);

            released.close();

            assertThat(callers).extracting(Caller::failure).containsOnlyNulls();
            assertThat(script.requestsTo("/thing"))
                    .extracting(request -> request.url().pathSegments().get(1))
                    .containsExactly("kept", "released", "urgent", "first", "second");
            assertThat(kept).hasContent("{}");
        }
    }

    @Test
    void oneThrottledRequestHoldsBackAllAndClosingEndsTheirWait() {
        JiraClient jira = site.client(site.settings(), worker);
        jira.site();
        site.simulator.faults().add(Fault.throttled(3000).on("field"));
        Caller throttled = new Caller(jira, FIELDS).untilWaiting();
        Caller other = new Caller(jira.urgent(), JiraRequest.get("/thing")).untilWaiting();

        jira.close();

        assertThat(List.of(throttled.failure(), other.failure())).hasOnlyElementsOfType(CancellationException.class);
        assertThat(script.requestsTo("/thing")).isEmpty();
    }

    @Test
    void anInterruptEndsAWait() {
        site.simulator.faults().add(Fault.throttled(3000));
        Caller caller = new Caller(site.client(site.settings(), worker), FIELDS).untilWaiting();

        caller.thread.interrupt();

        assertThat(caller.failure()).isInstanceOf(CancellationException.class);
    }

    @Test
    void closingCancelsAReplyThatHasStalled() {
        try (JiraServer server = site.simulator.serve()) {
            JiraClient jira = overSocket(server, "1h");
            site.simulator.faults().add(Fault.stalled().on("field").always());
            Caller caller = new Caller(jira, FIELDS);
            eventually().until(() -> site.simulator.counters().requests("field") == 1);

            jira.close();

            assertThat(caller.failure()).isInstanceOf(CancellationException.class);
        }
    }

    @Test
    void aStalledReplyTimesOutAndIsSentAgain() {
        try (JiraServer server = site.simulator.serve();
                JiraClient jira = overSocket(server, "500ms")) {
            site.simulator.faults().add(Fault.stalled().on("field"));

            assertThat(jira.call(FIELDS)).isNotEmpty();
            assertThat(site.simulator.counters().requests("field")).isGreaterThan(1);
        }
    }

    @Test
    void neverHasMoreInFlightThanItsSlots() {
        try (JiraServer server = site.simulator.serve();
                JiraClient jira = overSocket(server, "1h")) {
            List<Caller> callers =
                    Stream.generate(() -> new Caller(jira, FIELDS)).limit(40).toList();

            assertThat(callers).extracting(Caller::failure).containsOnlyNulls();
            assertThat(site.simulator.counters().peakInFlight()).isLessThanOrEqualTo(3);
        }
    }

    private JiraClient overSocket(JiraServer server, String timeout) {
        return site.client(
                site.settings("jira.url", server.url(), "request.timeout", timeout, "max.concurrent.requests", "3"),
                new SharedAuthState(Timing.SYSTEM, List.of()));
    }

    private static ConditionFactory eventually() {
        return await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofMinutes(2));
    }

    private static final class Caller {
        private final CompletableFuture<Throwable> outcome = new CompletableFuture<>();
        private final Thread thread;

        Caller(Jira jira, JiraRequest request) {
            thread = new Thread(() -> outcome.complete(catchThrowable(() -> jira.call(request))));
            thread.start();
        }

        Caller untilWaiting() {
            eventually()
                    .until(() -> thread.getState().name().endsWith("WAITING")
                            && Stream.of(thread.getStackTrace())
                                    .anyMatch(frame -> frame.getClassName().equals(RequestLimiter.class.getName())));
            return this;
        }

        Throwable failure() {
            return outcome.join();
        }
    }
}
