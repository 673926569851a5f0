package io.headrace.jira.client.http;

import static io.headrace.jira.client.Script.reply;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.connection.JiraClient;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Limit;
import java.io.IOException;
import java.time.Duration;
import java.util.Random;
import java.util.function.BooleanSupplier;
import okhttp3.Interceptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A client that always has another request to send, in simulated time. */
class LearnedRateTest {
    private static final JiraRequest REQUEST = JiraRequest.get("/rest/api/2/myself");
    private static final Duration LATENCY = Duration.ofMillis(20);
    private static final int UNTHROTTLED = 50;

    private InProcessSite site;
    private JiraClient jira;
    private boolean hidesLimit;
    private BooleanSupplier gatewayAdmits = () -> true;
    private int refused;
    private double tokens = 100;
    private long filledAt;

    private record Outcome(double rate, double refusedShare) {}

    @ParameterizedTest
    @CsvSource({"CLOUD, 10, false", "CLOUD, 1, false", "DATA_CENTER, 7, false", "CLOUD, 10, true", "CLOUD, 3, true"})
    void keepsJustUnderTheLimitAndRecoversWhenItLifts(Deployment deployment, int limit, boolean hidden) {
        connect(deployment);
        hidesLimit = hidden;
        site.simulator.behaviour().limit(Limit.REQUESTS_PER_SECOND, limit);

        assertNear(limit, sendFor(400));

        site.simulator.behaviour().limit(Limit.REQUESTS_PER_SECOND, Integer.MAX_VALUE);
        sendFor(Math.max(100, 400 / limit));
        assertThat(sendFor(5).rate()).isEqualTo(UNTHROTTLED);
    }

    @Test
    void followsALimitThatTightens() {
        connect(Deployment.CLOUD);
        hidesLimit = true;
        site.simulator.behaviour().limit(Limit.REQUESTS_PER_SECOND, 20);
        sendFor(30);
        site.simulator.behaviour().limit(Limit.REQUESTS_PER_SECOND, 8);
        sendFor(120);

        assertNear(8, sendFor(200));
    }

    @Test
    void findsTheRateAtWhichAGatewaysBucketFills() {
        connect(Deployment.CLOUD);
        gatewayAdmits = () -> {
            long now = site.clock.nanoTime();
            tokens = Math.min(100, tokens + 10 * (now - filledAt) / 1e9);
            filledAt = now;
            boolean admitted = tokens >= 1;
            tokens -= admitted ? 1 : 0;
            return admitted;
        };

        assertNear(10, sendFor(400));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.01, 0.05, 0.2})
    void refusalsThatNoRateAvoidsCostLittleMoreThanTheirPauses(double share) {
        connect(Deployment.CLOUD);
        Random random = new Random(1);
        gatewayAdmits = () -> random.nextDouble() >= share;

        double withPausesAlone = (1 - share) / (1.0 / UNTHROTTLED + share);
        assertThat(sendFor(300).rate()).isGreaterThan(0.7 * withPausesAlone);
    }

    @Test
    void oneRefusalSlowsNothing() {
        connect(Deployment.CLOUD);
        gatewayAdmits = () -> refused > 0;
        sendFor(2);

        assertThat(sendFor(5).rate()).isEqualTo(UNTHROTTLED);
    }

    private static void assertNear(int limit, Outcome outcome) {
        assertThat(outcome.rate()).isGreaterThan(0.9 * limit);
        assertThat(outcome.refusedShare()).isLessThan(0.02);
    }

    private void connect(Deployment deployment) {
        site = new InProcessSite(JiraSimulator.builder(deployment), this::answer);
        jira = site.client();
        jira.site();
    }

    private okhttp3.Response answer(Interceptor.Chain chain) throws IOException {
        Interceptor bareRefusal = reply(429, "", "Retry-After", "1");
        var response = gatewayAdmits.getAsBoolean() ? chain.proceed(chain.request()) : bareRefusal.intercept(chain);
        site.clock.advance(LATENCY);
        refused += response.code() == 429 ? 1 : 0;
        return response.code() == 429 && hidesLimit ? bareRefusal.intercept(chain) : response;
    }

    private Outcome sendFor(int seconds) {
        Duration end = site.clock.elapsed().plusSeconds(seconds);
        int refusedBefore = refused;
        double answered = 0;
        while (site.clock.elapsed().compareTo(end) < 0) {
            jira.call(REQUEST);
            answered++;
        }
        return new Outcome(answered / seconds, (refused - refusedBefore) / (answered + refused - refusedBefore));
    }
}
