package io.headrace.jira.client.http;

import static io.headrace.jira.client.Script.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.ingest.metrics.Metric;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.client.Script;
import io.headrace.jira.client.Unavailable;
import io.headrace.jira.client.auth.GrantStore;
import io.headrace.jira.client.connection.ConnectionSettings;
import io.headrace.jira.client.connection.JiraClient;
import io.headrace.jira.metrics.JiraMetrics;
import io.headrace.simulator.jira.Fault;
import io.headrace.simulator.jira.JiraSimulator;
import java.net.ConnectException;
import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RetriesTest {
    private static final JiraRequest FIELDS = JiraRequest.get("/rest/api/2/field");

    private final Script script = new Script();
    private final InProcessSite site = new InProcessSite(JiraSimulator.dataCenter(), script);
    private final JiraClient jira = site.client("stall.timeout", "1m");

    static Stream<Fault> passingFaults() {
        return Stream.of(
                Fault.emptyBody(),
                Fault.cutShort(),
                Fault.stalled(),
                Fault.proxyPage(),
                Fault.status(500),
                Fault.status(502),
                Fault.status(503),
                Fault.status(504));
    }

    @ParameterizedTest
    @MethodSource("passingFaults")
    void outlastsAFaultThatPasses(Fault fault) {
        site.simulator.faults().add(fault.on("field").times(4));

        assertThat(jira.call(FIELDS)).isNotEmpty();
        assertThat(site.metrics.value(Metric.RETRIES_TOTAL)).isEqualTo(4);
        assertThat(site.metrics.value(Metric.REQUESTS_TOTAL)).isEqualTo(script.requests.size());
    }

    @ParameterizedTest
    @MethodSource("passingFaults")
    void anEssentialRequestFailsAfterTheStallTimeout(Fault fault) {
        site.simulator.faults().add(fault.on("field").always());

        assertThatThrownBy(() -> jira.call(FIELDS.essential()))
                .isInstanceOf(Unavailable.class)
                .hasMessageContainingAll("GET /rest/api/2/field", "stall.timeout", "The last fault");
        assertThat(site.clock.elapsed()).isBetween(Duration.ofSeconds(60), Duration.ofSeconds(100));
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "\"ok\"", "[] []", "{\"values\":null}", "[1,"})
    void aReplyOfTheWrongShapeIsSentAgain(String body) {
        script.answer("/field", 1, reply(200, body));

        int fields =
                jira.call(FIELDS, reply -> BrokenReply.requireArray(reply, "").size());

        assertThat(fields).isPositive();
        assertThat(script.requestsTo("/field")).hasSize(2);
    }

    @Test
    void survivesTenMinutesOfThrottlingWithoutRetryAfter() {
        site.simulator
                .faults()
                .add(Fault.throttledWithoutRetryAfter().on("field").times(35));

        assertThat(jira.call(FIELDS)).isNotEmpty();
        assertThat(site.clock.elapsed()).isGreaterThan(Duration.ofMinutes(10));
    }

    @Test
    void aWaitThatJiraAskedForIsNoStall() {
        script.answer("/field", 2, reply(502, ""))
                .answer("/field", 1, reply(429, "<html>Slow down</html>", "Retry-After", "3000"))
                .answer("/field", 2, reply(502, ""));

        assertThat(jira.call(FIELDS)).isNotEmpty();
        assertThat(site.metrics.value(JiraMetrics.THROTTLED_SECONDS_TOTAL)).isEqualTo(3000);
    }

    @Test
    void throttlingWithoutEndFailsAtLast() {
        site.simulator.faults().add(Fault.throttled(600).on("field").always());

        assertThatThrownBy(() -> jira.call(FIELDS)).hasMessageContaining("HTTP 429");
        assertThat(site.clock.elapsed()).isBetween(Duration.ofHours(3), Duration.ofHours(4));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    429 | Retry-After       | 90                            | 90   | 91
                    503 | Retry-After       | Mon, 02 Mar 2026 09:02:00 GMT | 120  | 121
                    429 | X-RateLimit-Reset | 2026-03-02T10:00Z             | 3600 | 3601
                    429 | Retry-After       | 999999999                     | 3900 | 3901
                    429 | Retry-After       | 0                             | 1    | 3
                    429 | Retry-After       | soon                          | 1    | 3
                    """)
    void waitsAsLongAsAsked(int status, String header, String value, int least, int most) {
        script.answer("/field", 1, reply(status, "", header, value, "Date", "Mon, 02 Mar 2026 09:00:00 GMT"));

        jira.call(FIELDS);

        assertThat(site.clock.elapsed()).isBetween(Duration.ofSeconds(least), Duration.ofSeconds(most));
    }

    @Test
    void aRefusalCarriesJirasWordsAndIsNotRetried() {
        JiraRequest search = JiraRequest.post("/rest/api/2/search").with("jql", "project = NOPE");

        assertThatExceptionOfType(Refusal.class)
                .isThrownBy(() -> jira.call(search))
                .withMessageContainingAll("HTTP 400", "NOPE");
        assertThat(script.requestsTo("/search")).hasSize(1);
    }

    @Test
    void theSearchLimitIsARefusalAlthoughItIsA500() {
        JiraRequest search = JiraRequest.post("/rest/api/2/search").with("startAt", 10_000);

        assertThatExceptionOfType(Refusal.class)
                .isThrownBy(() -> jira.call(search))
                .matches(Refusal::isSearchLimit);
        assertThat(script.requestsTo("/search")).hasSize(1);
    }

    @Test
    void aBrokenBatchGoesBackToTheCallerAfterOneRetry() {
        site.simulator.faults().add(Fault.cutShort().on("field").always());

        assertThatThrownBy(() -> jira.call(FIELDS.bulk())).isInstanceOf(BrokenReply.class);
        assertThat(script.requestsTo("/field")).hasSize(2);
    }

    @Test
    void anOutageIsNotBlamedOnTheBatch() {
        jira.site();
        script.answer("/rest", 3, reply(500, "")).answer("/rest", 3, chain -> {
            throw new ConnectException("Connection refused");
        });

        assertThat(jira.call(FIELDS.bulk())).isNotEmpty();
    }

    @Test
    void refusesRepliesPastTheLimitsAtOnce() {
        script.answer("/field", 1, reply(200, "[".repeat(500) + "]".repeat(500)))
                .answer("/field", 1, reply(200, "[".repeat(100_000)))
                .always("/field", reply(200, "[" + " ".repeat(17 << 20) + "1]"));

        assertThat(jira.call(FIELDS)).hasSize(1);
        assertThatThrownBy(() -> jira.call(FIELDS)).hasMessageContaining("500 levels");
        assertThatThrownBy(() -> jira.call(JiraRequest.post("/field").bulk())).hasMessageContaining("16 MiB");
        assertThat(jira.call(FIELDS.bulk())).hasSize(1);
        assertThat(script.requestsTo("/field")).hasSize(4);
    }

    @Test
    void aTaskKeepsToItsShareOfTheRate() {
        ConnectionSettings settings = InProcessSite.connection(site.settings("max.requests.per.second", "4"));
        JiraClient half = JiraClient.retrying(settings, 5, site.metrics, GrantStore.NONE, site.worker);

        IntStream.range(0, 20).forEach(i -> half.call(FIELDS));

        assertThat(site.clock.elapsed())
                .isCloseTo(Duration.ofMillis(500).multipliedBy(script.requests.size() - 1), Duration.ofMillis(50));
    }

    @Test
    void aValidationTriesTwiceAndNeverWaits() {
        site.simulator.faults().add(Fault.throttled(600).always());
        JiraClient validating = JiraClient.forValidation(InProcessSite.connection(site.settings()), site.worker);

        assertThatExceptionOfType(Unavailable.class)
                .isThrownBy(validating::site)
                .matches(Unavailable::isThrottled);
        assertThat(script.requests).hasSize(2);
        assertThat(site.clock.elapsed()).isZero();
    }

    @Test
    void aValueNeverLeavesItsPlaceInTheAddress() {
        script.always("/thing", reply(200, "{}"));

        jira.call(JiraRequest.get("/thing/{id}/part", "../a/b?c#d").with("q", "x&y=+z"));

        assertThat(script.requestsTo("/thing").get(0).url().toString())
                .endsWith("/thing/..%2Fa%2Fb%3Fc%23d/part?q=x%26y%3D%2Bz");
        assertThatIllegalArgumentException().isThrownBy(() -> JiraRequest.get("/thing/{}", ".."));
    }
}
