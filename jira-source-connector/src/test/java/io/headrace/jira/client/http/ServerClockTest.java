package io.headrace.jira.client.http;

import static io.headrace.jira.client.Script.reply;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Script;
import io.headrace.jira.client.SiteClock;
import io.headrace.jira.client.auth.SharedAuthState;
import io.headrace.simulator.jira.JiraSimulator;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerClockTest {
    private static final JiraRequest ANY = JiraRequest.get("/rest/api/2/myself");

    private final Script script = new Script();
    private final InProcessSite site = new InProcessSite(JiraSimulator.cloud().issues(0));
    private final SiteClock workerClock = new SiteClock();
    private final Jira jira = site.client(
            site.settings(),
            new SharedAuthState(workerClock, List.of(script, InProcessSite.answeringFrom(site.simulator))));

    @ParameterizedTest
    @ValueSource(ints = {9, -9})
    void aWrongDateHeaderHasNoEffectHoweverLongItLasts(int hours) {
        jira.site();
        for (int seconds : new int[] {6, 200}) {
            site.simulator.behaviour().dateHeaderError(Duration.ofHours(hours));
            assertRightFor(seconds);
            site.simulator.behaviour().dateHeaderError(Duration.ZERO);
            assertRightFor(200);
        }
        assertThat(script.requestsTo("serverInfo"))
                .as("at the start, and after each lasting change")
                .hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {9, -9})
    void aDateHeaderThatIsWrongAtTheStartHasNoEffect(int hours) {
        site.simulator.behaviour().dateHeaderError(Duration.ofHours(hours));
        assertRightFor(6);
        site.simulator.behaviour().dateHeaderError(Duration.ZERO);
        assertRightFor(200);
    }

    @ParameterizedTest
    @ValueSource(ints = {9, -9})
    void aBriefJumpOfJirasOwnClockHasNoEffect(int hours) {
        jira.site();
        for (int jump = 0; jump < 20; jump++) {
            site.clock.advance(Duration.ofHours(hours));
            for (int second = 0; second < 6; second++) {
                callAfter(1);
                assertThat(jira.now()).isEqualTo(workerClock.instant());
            }
            site.clock.advance(Duration.ofHours(-hours));
            assertRightFor(1);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {9, -9})
    void followsTheHeadersIfJiraNoLongerStatesItsTime(int hours) {
        jira.site();
        script.always("serverInfo", reply(403, "{\"message\":\"No\"}"));
        site.clock.advance(Duration.ofHours(hours));

        for (int call = 0; call < 4; call++) {
            callAfter(60);
        }

        assertThat(jira.now()).isEqualTo(site.clock.instant());
    }

    /** Each poll reads from the earlier of its own start and that of the last one. */
    @Property(seed = "9", tries = 60)
    void aLastingChangeIsFollowedAndPollsFindEveryEdit(
            @ForAll @IntRange(min = -40_000, max = 40_000) int stepSeconds,
            @ForAll @IntRange(min = 5, max = 900) int pollSeconds) {
        // A property's tries share one instance.
        new ServerClockTest().pollAcross(Duration.ofSeconds(stepSeconds * 4L), pollSeconds);
    }

    private void pollAcross(Duration step, int pollSeconds) {
        Instant cursor = jira.now();
        site.clock.advance(step);
        List<Instant> unseenEdits = new ArrayList<>();
        for (int poll = 0; poll < 40; poll++) {
            unseenEdits.add(site.clock.instant());
            pass(pollSeconds);
            Instant start = jira.now();
            Instant from = start.isBefore(cursor) ? start : cursor;
            jira.call(ANY);
            unseenEdits.removeIf(edit -> !edit.isBefore(from));
            cursor = start;
        }

        assertThat(unseenEdits).isEmpty();
        assertThat(jira.now()).isEqualTo(site.clock.instant());
    }

    private void assertRightFor(int seconds) {
        for (int second = 0; second < seconds; second++) {
            callAfter(1);
            assertThat(jira.now()).isEqualTo(site.clock.instant());
        }
    }

    private void callAfter(int seconds) {
        pass(seconds);
        jira.call(ANY);
    }

    private void pass(int seconds) {
        site.clock.advance(Duration.ofSeconds(seconds));
        workerClock.advance(Duration.ofSeconds(seconds));
    }
}
