package io.headrace.jira;

import static io.headrace.jira.SteppedConnect.summary;
import static io.headrace.jira.Steps.catchUp;
import static io.headrace.jira.Steps.catchUpAfter;
import static io.headrace.jira.Steps.rows;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.Firing;
import io.headrace.ingest.Parameters;
import io.headrace.ingest.Trigger;
import io.headrace.ingest.settings.NameFilter;
import io.headrace.mirror.MirrorMetrics;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Parameters in {@code jira.jql} take their values anew in every run, for issues and the catalogue alike. */
class FilterParametersTest {
    private static final String STREAMS = "issues, board_issues";

    static Stream<Arguments> restarts() {
        return Setup.withEach(false, true);
    }

    @InEverySetup
    void aPollFollowsTheClock(Setup setup) {
        SteppedConnect connect = setup.loaded(0, "jira.jql", "created < ${next_day}", "delete.mode", "mirror");
        connect.site.clock.advance(ofDays(2));
        long id = connect.jira().site().create("ALPHA");

        assertThat(summary(connect.poll())).containsExactly("create " + id);
    }

    @ParameterizedTest
    @MethodSource("restarts")
    void yesterdaysRowsLeaveWithOrWithoutARestart(boolean restart, Setup setup) {
        SteppedConnect connect = withTodaysIssues(3, setup);
        connect.site.clock.advance(ofDays(1));
        long today = connect.jira().site().create("ALPHA");

        catchUp(restart ? setup.start(connect) : connect);

        assertThat(connect.issueIds()).containsExactly(today);
        assertThat(issuesOnBoards(connect)).containsExactly(today);
    }

    @ParameterizedTest
    @MethodSource("restarts")
    void aNewDayIsNoChangedFilterSoAMassIsHeld(boolean restart, Setup setup) {
        SteppedConnect connect = withTodaysIssues(120, setup);

        catchUpAfter(ofDays(1), restart ? setup.start(connect) : connect);

        assertThat(connect.issueIds()).hasSize(120);
        assertThat(connect.metric(MirrorMetrics.HELD_DELETIONS, "issues")).isEqualTo(120);
        assertThat(issuesOnBoards(connect))
                .as("issues that the account still sees leave their boards")
                .isEmpty();
    }

    @InEverySetup
    void aNewDayDoesNotRepeatAnInitialLoad(Setup setup) {
        SteppedConnect connect = withTodaysIssues(3, setup, "mode", "initial");
        connect.site.clock.advance(ofDays(1));
        connect.jira().site().create("ALPHA");

        assertThat(rows(catchUp(setup.start(connect)))).isEmpty();
    }

    @InEverySetup
    void aTriggersRunUsesItsOwnValues(Setup setup) {
        SteppedConnect connect = setup.on(setup.site(40), "streams", STREAMS, "mode", "initial", "delete.mode", "none")
                .set("jira.jql", "project = ${key}", "parameters", "key=ALPHA");
        catchUp(connect);
        Trigger trigger = new Trigger("monday", Parameters.parse("key=BETA"), NameFilter.ALL);

        fire(new Firing.Triggered(trigger, connect.site.clock.instant()), connect);

        List<Long> both = connect.jira().truth().ids("project in (ALPHA, BETA)");
        assertThat(connect.issueIds()).isEqualTo(both);
        assertThat(issuesOnBoards(connect)).isEqualTo(both);
    }

    @InEverySetup
    void aSchedulesRunUsesItsValuesAndTheDayOnWhichItWasDue(Setup setup) {
        SteppedConnect connect = setup.on(setup.site(0), "streams", STREAMS, "mode", "initial", "delete.mode", "none")
                .set("jira.jql", "project = ${key} AND created >= ${day} AND created < ${next_day}")
                .set("parameters", "key=ALPHA", "schedules", "daily")
                .set("schedule.daily.cron", "0 0 9 * * ?", "schedule.daily.parameters", "key=BETA");
        catchUp(connect);
        connect.site.clock.advance(ofDays(1));
        Instant due = connect.site.clock.instant();
        connect.jira().site().create("ALPHA");
        long wanted = connect.jira().site().create("BETA");
        connect.site.clock.advance(ofDays(1));
        connect.jira().site().create("BETA");

        fire(new Firing.Scheduled(connect.config().job().schedules().get(0), due), connect);

        assertThat(connect.issueIds()).containsExactly(wanted);
        assertThat(issuesOnBoards(connect)).containsExactly(wanted);
    }

    private static SteppedConnect withTodaysIssues(int count, Setup setup, String... settings) {
        SteppedConnect connect = setup.on(setup.site(0), "streams", STREAMS, "jira.jql", "created >= ${day}")
                .set("delete.mode", "mirror")
                .set(settings);
        IntStream.range(0, count).forEach(number -> connect.jira().site().create("ALPHA"));
        catchUp(connect);
        assertThat(issuesOnBoards(connect)).hasSize(count);
        return connect;
    }

    private static void fire(Firing firing, SteppedConnect connect) {
        connect.sentBy(task -> task.task().fire(firing));
    }

    private static List<Long> issuesOnBoards(SteppedConnect connect) {
        return connect.compacted("board_issues").keySet().stream()
                .map(key -> key.getInt64("issueId"))
                .distinct()
                .sorted()
                .toList();
    }
}
