package io.headrace.jira.client.http;

import static io.headrace.jira.client.Script.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.ingest.StatusEvent;
import io.headrace.jira.SteppedConnect;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Script;
import io.headrace.jira.client.Unavailable;
import io.headrace.jira.metrics.JiraMetrics;
import io.headrace.simulator.jira.Accounts;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import okhttp3.Interceptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class OutageTest {
    private static final JiraRequest FIELDS = JiraRequest.get("/rest/api/2/field");
    private static final String PAGE = "<html>Blocked</html>";

    private final Script script = new Script();
    private final InProcessSite site = new InProcessSite(JiraSimulator.cloud().issues(5), script);

    static Stream<Interceptor> outages() {
        return Stream.of(
                reply(404, "{\"errorMessage\":\"Site temporarily unavailable\"}"),
                reply(200, PAGE),
                reply(400, PAGE),
                reply(401, PAGE),
                reply(403, PAGE),
                reply(404, PAGE),
                reply(403, "error code: 1020"),
                reply(302, "", "Location", "/maintenance"),
                reply(500, ""),
                reply(503, "", "Retry-After", "60"),
                reply(504, ""),
                chain -> {
                    throw new IOException("Connection refused");
                });
    }

    private void downFor(Duration time, Interceptor answer) {
        Instant end = site.clock.instant().plus(time);
        script.always(
                "/",
                chain -> site.clock.instant().isBefore(end) ? answer.intercept(chain) : chain.proceed(chain.request()));
    }

    @ParameterizedTest
    @MethodSource("outages")
    void aBatchOutlastsAnOutageWithTwoProbesAMinute(Interceptor outage) {
        Jira jira = site.client();
        jira.site();
        downFor(Duration.ofMinutes(20), outage);

        assertThat(jira.call(FIELDS.bulk())).isNotEmpty();
        assertThat(script.requests).hasSizeLessThan(60);
    }

    @ParameterizedTest
    @MethodSource("outages")
    void aTaskThatStartsInAnOutageShowsItAndFindsTheRightSite(Interceptor outage) {
        downFor(Duration.ofMinutes(20), outage);
        SteppedConnect connect = new SteppedConnect(site).start(1);

        connect.run();

        assertThat(connect.issueIds()).hasSize(5);
        assertThat(connect.events)
                .filteredOn(event -> event.startsWith("outage"))
                .map(event -> event.split(" ", -1)[0])
                .containsExactly("outage-began", "outage-ended");
        assertThat(connect.metric(JiraMetrics.OUTAGE)).isZero();
    }

    @Test
    void givesUpAfterADay() {
        Jira jira = site.client();
        jira.site();
        script.always("/", reply(503, ""));

        assertThatThrownBy(() -> jira.call(FIELDS)).isInstanceOf(Unavailable.class);
        assertThat(site.clock.elapsed().toMinutes()).isEqualTo(24 * 60);
        assertThat(site.metrics.value(JiraMetrics.OUTAGE)).isOne();
    }

    @Test
    void aFirewallDoesNotCountAsARefusedPassword() {
        InProcessSite own = new InProcessSite(JiraSimulator.builder(Deployment.DATA_CENTER), script);
        script.answer("/myself", 4, reply(401, PAGE));

        assertThat(own.client(
                                "jira.api.token",
                                "",
                                "jira.username",
                                Accounts.USERNAME,
                                "jira.password",
                                Accounts.PASSWORD)
                        .call(FIELDS))
                .isNotEmpty();
    }

    @Test
    void anOddObjectSoonGivesUpWithJirasMessage() {
        script.always("/field", reply(500, "{\"errorMessages\":[\"Ann's filter is broken\"]}"));

        assertThatExceptionOfType(BrokenReply.class)
                .isThrownBy(() -> site.client().call(FIELDS))
                .withMessage("GET /rest/api/2/field failed: HTTP 500: Ann's filter is broken")
                .matches(broken -> broken.withoutJirasWords().endsWith("HTTP 500"));
        assertThat(site.clock.elapsed()).isLessThan(Duration.ofSeconds(5));
        assertThat(site.metrics.value(JiraMetrics.OUTAGE)).isZero();
    }

    @Test
    void aPauseIsNoStall() {
        Supervisor pausing = new Supervisor() {
            @Override
            public void awaitRunning() {
                site.clock.advance(Duration.ofHours(1));
            }

            @Override
            public void report(StatusEvent event) {}
        };
        Retries retries = new Retries(
                new RequestLimiter(site.clock, 1, Duration.ZERO),
                site.clock,
                Duration.ofMinutes(1),
                site.metrics,
                pausing);
        AtomicInteger tries = new AtomicInteger();

        retries.untilAnswered("A request", Priority.NORMAL, attempt -> {
            attempt.awaitRunning();
            if (tries.incrementAndGet() < 5) {
                throw new BrokenReply("cut short");
            }
            return true;
        });

        assertThat(tries).hasValue(5);
    }
}
