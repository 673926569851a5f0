package io.headrace.jira;

import static io.headrace.jira.SteppedConnect.summary;
import static io.headrace.jira.Steps.catchUp;
import static io.headrace.jira.Steps.catchUpAfter;
import static io.headrace.jira.Steps.inStream;
import static io.headrace.jira.Steps.rows;
import static io.headrace.jira.Steps.tombstones;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.mirror.MirrorMetrics;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.Site;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The deletion guard holds what a lost permission would explain, row by row, and nothing else. */
class HeldRowsTest {
    private static final String OPEN = "To Do, In Progress, In Review";

    /** Rows of either layout of the ledger, which can vanish and return. */
    enum Rows {
        ISSUES("issues"),
        VERSIONS("project_versions");

        private static final int COUNT = 200;

        private final String stream;

        Rows(String stream) {
            this.stream = stream;
        }

        SteppedConnect loaded(Setup setup) {
            SteppedConnect connect =
                    setup.on(setup.site(this == ISSUES ? COUNT : 0), "streams", "issues, comments, project_versions");
            for (int number = 0; this == VERSIONS && number < COUNT; number++) {
                connect.jira().catalogue().add(Kind.VERSIONS, "2." + number, 10_000 + number % 5);
            }
            catchUp(connect);
            return connect;
        }

        void hide(int from, int to, JiraSimulator jira) {
            ids(from, to)
                    .forEach(
                            this == ISSUES
                                    ? jira.site()::hide
                                    : id -> jira.catalogue().remove(Kind.VERSIONS, id));
        }

        void show(int from, int to, JiraSimulator jira) {
            ids(from, to)
                    .forEach(
                            this == ISSUES
                                    ? jira.site()::unhide
                                    : id -> jira.catalogue().restore(Kind.VERSIONS, id));
        }

        private static LongStream ids(int from, int to) {
            return LongStream.range(10_000L + from, 10_000L + to);
        }
    }

    static Stream<Arguments> layouts() {
        return Setup.withEach((Object[]) Rows.values());
    }

    @InEverySetup
    void issuesThatWereEditedOutOfTheFilterAreNotHeld(Setup setup) {
        SteppedConnect connect = setup.loaded(300, "streams", "issues, comments", "jira.statuses", OPEN);
        List<Long> ids = connect.issueIds();
        close(ids.subList(0, 120), connect);

        assertThat(summary(inStream("issues", tombstones(catchUpAfter(ofHours(1), connect)))))
                .hasSize(120)
                .allMatch(record -> record.endsWith("filtered"));
        assertThat(held("issues", connect)).isZero();
        assertThat(connect.events).noneMatch(event -> event.startsWith("deletions-held"));
        assertThat(connect.compacted("comments").values())
                .allMatch(comment -> comment.getInt64("issueId") >= ids.get(120));

        connect.jira().site().hide(ids.get(120));
        assertThat(summary(inStream("issues", tombstones(catchUpAfter(ofHours(1), connect)))))
                .containsExactly("delete " + ids.get(120) + " gone");
    }

    @InEverySetup
    void issuesThatWereEditedOutOfTheFilterDoNotCountTowardsAMass(Setup setup) {
        SteppedConnect connect = setup.loaded(300, "jira.statuses", OPEN);
        List<Long> ids = connect.issueIds();
        close(ids.subList(0, 60), connect);
        ids.subList(60, 120).forEach(connect.jira().site()::hide);

        assertThat(tombstones(catchUp(setup.start(connect)))).hasSize(120);
    }

    @InEverySetup
    void issuesThatWereEditedOutOfTheFilterPassAMassThatIsHeld(Setup setup) {
        SteppedConnect connect = setup.loaded(300, "jira.statuses", OPEN);
        List<Long> ids = connect.issueIds();
        close(ids.subList(0, 10), connect);
        ids.subList(10, 120).forEach(connect.jira().site()::hide);

        assertThat(tombstones(catchUpAfter(ofHours(1), connect)))
                .map(SteppedConnect::id)
                .containsExactlyInAnyOrderElementsOf(ids.subList(0, 10));
        assertThat(held("issues", connect)).isEqualTo(110);
    }

    @ParameterizedTest
    @MethodSource("layouts")
    void aRowStaysHeldWhenOthersReturnAndThroughRestarts(Rows kind, Setup setup) {
        SteppedConnect connect = kind.loaded(setup);
        kind.hide(0, 150, connect.jira());
        assertThat(rows(tombstones(catchUpAfter(ofHours(1), connect)))).isEmpty();
        assertThat(held(kind.stream, connect)).isEqualTo(150);

        kind.show(0, 55, connect.jira());
        assertThat(rows(tombstones(catchUpAfter(ofHours(1), connect)))).isEmpty();
        for (int tasks : List.of(setup.tasks, 2, 4)) {
            assertThat(rows(tombstones(catchUpAfter(ofDays(1), connect.start(tasks)))))
                    .isEmpty();
            assertThat(held(kind.stream, connect)).isEqualTo(95);
        }

        connect.set("delete.release.until", "2026-04-01");
        assertThat(tombstones(inStream(kind.stream, catchUp(setup.start(connect)))))
                .hasSize(95);
        assertThat(held(kind.stream, connect)).isZero();
    }

    @ParameterizedTest
    @MethodSource("layouts")
    void heldRowsDoNotBlockALaterDeletion(Rows kind, Setup setup) {
        SteppedConnect connect = kind.loaded(setup);
        kind.hide(0, 150, connect.jira());
        catchUpAfter(ofHours(1), connect);

        kind.hide(170, 171, connect.jira());

        assertThat(summary(inStream(kind.stream, tombstones(catchUpAfter(ofHours(1), connect)))))
                .containsExactly("delete 10170 gone");
        assertThat(held(kind.stream, connect)).isEqualTo(150);
    }

    @ParameterizedTest
    @MethodSource("layouts")
    void aRowThatReturnedIsNoLongerHeld(Rows kind, Setup setup) {
        SteppedConnect connect = kind.loaded(setup);
        kind.hide(0, 150, connect.jira());
        catchUpAfter(ofHours(1), connect);
        kind.show(0, 150, connect.jira());
        assertThat(rows(tombstones(catchUpAfter(ofHours(1), connect)))).isEmpty();

        kind.hide(5, 6, connect.jira());

        assertThat(summary(inStream(kind.stream, catchUp(connect.start(2))))).containsExactly("delete 10005 gone");
        assertThat(held(kind.stream, connect)).isZero();
    }

    @InEverySetup
    void aProjectThatIsOutOfSightForMinutesLosesNothing(Setup setup) {
        SteppedConnect connect = setup.loaded(200, "streams", "issues, comments, worklogs");
        connect.jira().site().hideProject("BETA", true);
        assertThat(rows(tombstones(catchUpAfter(ofHours(1), connect)))).isEmpty();

        connect.jira().site().hideProject("BETA", false);
        assertThat(rows(tombstones(catchUpAfter(ofHours(2), connect)))).isEmpty();

        connect.jira().site().hideProject("BETA", true);
        assertThat(rows(tombstones(catchUpAfter(ofHours(2), connect))))
                .as("the hour starts anew")
                .isEmpty();
    }

    @InEverySetup
    void issuesThatVanishWithTheirProjectGoAfterAnHourWhileOthersGoAtOnce(Setup setup) {
        SteppedConnect connect = setup.loaded(200);
        List<Long> beta = connect.jira().truth().ids("project = BETA");
        long other = connect.jira().truth().ids("project = GAMMA").get(0);
        connect.jira().site().hideProject("BETA", true);
        connect.jira().site().hide(other);

        assertThat(summary(tombstones(catchUp(setup.start(connect))))).containsExactly("delete " + other + " gone");
        assertThat(rows(tombstones(catchUpAfter(ofMinutes(45), connect.start(2)))))
                .isEmpty();
        assertThat(tombstones(catchUpAfter(ofMinutes(15), setup.start(connect))))
                .map(SteppedConnect::id)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(beta);
    }

    @InEverySetup
    void aReleaseSparesIssuesThatSearchLacksAndThatStillOpen(Setup setup) {
        SteppedConnect connect = setup.loaded(200);
        Site site = connect.jira().site();
        LongStream.range(10_000, 10_150).forEach(id -> site.flicker(id, ofHours(5)));
        site.hide(10_150);
        site.archive(10_151);
        assertThat(rows(tombstones(catchUpAfter(ofHours(1), connect)))).isSubsetOf("jira.issues Struct{id=10150}");

        catchUp(setup.start(connect.set("delete.release.until", "2026-04-01")));
        catchUpAfter(ofHours(5), connect);
        assertThat(summary(tombstones(connect.log))).containsExactly("delete 10150 gone");

        assertThat(summary(tombstones(catchUpAfter(ofDays(1), connect)))).containsExactly("delete 10151 gone");
    }

    private static void close(List<Long> ids, SteppedConnect connect) {
        ids.forEach(id -> connect.jira().site().edit(id, issue -> issue.transition("Done")));
    }

    private static double held(String stream, SteppedConnect connect) {
        return connect.metric(MirrorMetrics.HELD_DELETIONS, stream);
    }
}
