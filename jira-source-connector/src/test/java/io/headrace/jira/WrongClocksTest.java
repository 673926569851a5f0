package io.headrace.jira;

import static io.headrace.jira.SteppedConnect.summary;
import static io.headrace.jira.Steps.catchUp;
import static io.headrace.jira.Steps.catchUpAfter;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.jira.client.InProcessSite;
import io.headrace.simulator.jira.Kind;
import java.io.IOException;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import okhttp3.Interceptor;
import okhttp3.Response;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Neither a node of Jira with a wrong clock, nor a step in the worker's, changes when things happen. */
class WrongClocksTest {
    private Duration dateError = Duration.ZERO;

    enum Glitch {
        JIRA_AHEAD,
        JIRA_BEHIND,
        WORKER_AHEAD,
        WORKER_BEHIND
    }

    static Stream<Arguments> glitches() {
        return Setup.withEach((Object[]) Glitch.values());
    }

    @ParameterizedTest
    @MethodSource("glitches")
    void editsAndDeletionsArriveOnTime(Glitch glitch, Setup setup) {
        SteppedConnect connect = loaded(setup);
        connect.site.clock.advance(ofHours(1));
        runDuring(glitch, connect);

        connect.edit(10_001, issue -> issue.summary("Edited"));
        assertThat(summary(connect.poll())).containsExactly("update 10001");

        connect.jira().site().delete(10_039);
        connect.jira().catalogue().remove(Kind.VERSIONS, 10_014);
        assertThat(summary(catchUpAfter(ofHours(1), connect)))
                .containsExactlyInAnyOrder("delete 10039 gone", "delete 10014 gone");
    }

    @ParameterizedTest
    @MethodSource("glitches")
    void theWaitForAProjectIsNeitherCutShortNorDrawnOut(Glitch glitch, Setup setup) {
        SteppedConnect connect = loaded(setup, "reconcile.interval", "10m");
        List<Long> beta = connect.jira().truth().ids("project = BETA");
        connect.jira().site().hideProject("BETA", true);
        catchUpAfter(ofMinutes(10), connect);
        connect.site.clock.advance(ofMinutes(10));

        runDuring(glitch, connect);
        catchUpAfter(ofMinutes(10), connect);
        assertThat(connect.issueIds()).containsAll(beta);

        catchUpAfter(ofHours(1), connect);
        assertThat(connect.issueIds()).doesNotContainAnyElementsOf(beta);
    }

    private SteppedConnect loaded(Setup setup, String... settings) {
        InProcessSite site = new InProcessSite(setup.site(40), this::withDateError);
        SteppedConnect connect =
                setup.start(new SteppedConnect(site, "streams", "issues, project_versions").set(settings));
        catchUp(connect);
        return connect;
    }

    /** Jira's error passes after six seconds; the worker's stays. */
    private void runDuring(Glitch glitch, SteppedConnect connect) {
        switch (glitch) {
            case JIRA_AHEAD -> dateError = ofHours(9);
            case JIRA_BEHIND -> dateError = ofHours(-9);
            case WORKER_AHEAD -> connect.worker.clock().jump(ofHours(9));
            case WORKER_BEHIND -> connect.worker.clock().jump(ofHours(-9));
        }
        for (int turn = 0; turn < 2; turn++) {
            connect.sentBy(Steps::everyJob);
            connect.site.clock.advance(ofSeconds(3));
        }
        dateError = Duration.ZERO;
    }

    private Response withDateError(Interceptor.Chain chain) throws IOException {
        Response reply = chain.proceed(chain.request());
        DateTimeFormatter http = DateTimeFormatter.RFC_1123_DATE_TIME;
        ZonedDateTime date = ZonedDateTime.parse(Objects.requireNonNull(reply.header("Date")), http);
        return reply.newBuilder()
                .header("Date", http.format(date.plus(dateError)))
                .build();
    }
}
