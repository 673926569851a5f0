package io.headrace.jira;

import static io.headrace.jira.SteppedConnect.summary;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.IngestionRecord;
import io.headrace.jira.client.InProcessSite;
import io.headrace.mirror.MirrorMetrics;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Limit;
import io.headrace.simulator.jira.Quirk;
import io.headrace.simulator.jira.RandomEditor;
import io.headrace.testkit.Seeds;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Deletions that polls alone find, with no reconciliation. */
class FastDeletionsTest {
    private static final Duration POLL = ofSeconds(15);
    private static final int ISSUES = 3000;
    private static final String FILTER = "status != Done";

    enum SiteKind {
        CLOUD,
        OAUTH,
        DATA_CENTER;

        /** Data Center's pages are made small, so that its site needs the search of a large one. */
        SteppedConnect loaded(int tied, int tasks, String... settings) {
            SteppedConnect connect = new SteppedConnect(
                    new InProcessSite(
                            JiraSimulator.builder(this == DATA_CENTER ? Deployment.DATA_CENTER : Deployment.CLOUD)
                                    .issues(ISSUES)
                                    .tiedIssues(tied)
                                    .textBytes(10)),
                    "issue.fields.exclude",
                    "comments,worklog,fields,attachments,issueLinks");
            if (this == OAUTH) {
                connect.set(InProcessSite.throughOAuth());
            } else if (this == DATA_CENTER) {
                connect.jira().behaviour().limit(Limit.ID_PAGE, 200);
            }
            connect.set(settings).start(tasks).run();
            polls(connect, 2);
            connect.jira().counters().reset();
            return connect;
        }
    }

    @ParameterizedTest
    @CsvSource({"CLOUD, 2000, 3", "OAUTH, 0, 1", "OAUTH, 2000, 1", "DATA_CENTER, 0, 3", "DATA_CENTER, 1000, 1"})
    void departuresArriveWithinThreePollsWhileEditsGoOn(SiteKind kind, int tied, int tasks) {
        SteppedConnect connect = kind.loaded(tied, tasks, "jira.jql", "summary !~ leaving");
        connect.jira().behaviour().set(Quirk.UNKNOWN_VALUES_MATCH_NOTHING, tied == 0);
        Map<String, Runnable> departures = Map.of(
                "delete 10701 gone", () -> connect.jira().site().delete(10_701),
                "delete 12999 gone", () -> connect.jira().site().hide(12_999),
                "delete 10000 filtered", () -> connect.jira().site().edit(10_000, issue -> issue.summary("leaving")));

        new TreeMap<>(departures).forEach((tombstone, departure) -> {
            departure.run();
            List<IngestionRecord> sent = new ArrayList<>();
            for (int poll = 0; poll < 3; poll++) {
                connect.site.clock.advance(POLL);
                connect.jira().site().create("ALPHA");
                connect.jira().site().addComment(11_000 + poll, "Meanwhile");
                sent.addAll(connect.poll());
            }
            assertThat(summary(Steps.tombstones(sent))).containsExactly(tombstone);
        });
    }

    @ParameterizedTest
    @EnumSource
    void costsFollowWhatWent(SiteKind kind) {
        SteppedConnect connect = kind.loaded(0, 1);
        for (int poll = 0; poll < 8; poll++) {
            assertThat(requests(connect, () -> assertThat(polls(connect, 1)).isEmpty()))
                    .isBetween(2L, 3L);
        }

        connect.jira().site().delete(11_234);
        assertThat(requests(connect, () -> assertThat(polls(connect, 1)).hasSize(1)))
                .isLessThan(25);
        assertThat(connect.jira().counters().points()).isLessThan(200);

        LongStream.range(0, 200).forEach(n -> connect.jira().site().hide(10_001 + n * 15));
        long listing = kind == SiteKind.DATA_CENTER ? 2 * ISSUES / 200 : 1;
        assertThat(requests(connect, () -> assertThat(polls(connect, 1)).hasSize(200)))
                .isLessThan(listing + 200 + 25);
    }

    @ParameterizedTest
    @CsvSource({"OAUTH, ''", "DATA_CENTER, ''", "CLOUD, status != Done"})
    void aRestartCountsBeforeItHasListedAnythingUnlessTheFilterChanged(SiteKind kind, String filter) {
        SteppedConnect connect = kind.loaded(0, 1);
        connect.set("jira.jql", filter).start(2);
        connect.jira().site().delete(11_234);

        assertThat(summary(polls(connect, 2))).isEqualTo(filter.isEmpty() ? List.of("delete 11234 gone") : List.of());
    }

    @OnBothDeployments
    void anIssueThatWasJustCreatedGoesAtTheNextPoll(Deployment deployment) {
        SteppedConnect connect = SteppedConnect.loaded(deployment, 5);
        long id = connect.jira().site().create("ALPHA");
        polls(connect, 1);
        connect.jira().site().delete(id);

        assertThat(summary(connect.poll())).containsExactly("delete " + id + " gone");
    }

    @OnBothDeployments
    void anImportMasksNoLaterDeletionAndIsRead(Deployment deployment) {
        SteppedConnect connect = SteppedConnect.loaded(deployment, 5);
        Instant longAgo = connect.site.clock.instant().minus(Duration.ofDays(400));
        long id = connect.jira()
                .site()
                .create("ALPHA", issue -> issue.created(longAgo).updated(longAgo));
        assertThat(summary(polls(connect, 2))).containsExactly("snapshot " + id);

        connect.jira().site().delete(10_001);

        assertThat(summary(polls(connect, 1))).containsExactly("delete 10001 gone");
    }

    @ParameterizedTest
    @CsvSource({"CLOUD, 0.01", "OAUTH, 0.01", "OAUTH, 0.5"})
    void anInexactCountCostsLittleAndRemovesNothing(SiteKind kind, double error) {
        SteppedConnect connect = kind.loaded(0, 1);
        connect.jira().behaviour().countError(error);

        assertThat(polls(connect, 240)).isEmpty();
        assertThat(connect.jira().counters().requests()).isLessThan(240 * 3);
        assertThat(connect.jira().counters().points()).isLessThan(6000);
    }

    @Test
    void aCountThatLagsForMinutesOnlyDelays() {
        SteppedConnect connect = SteppedConnect.loaded(Deployment.CLOUD, 50, "jira.jql", "summary ~ wanted");
        connect.jira().behaviour().countLag(Duration.ofMinutes(3));
        connect.edit(10_001, issue -> issue.summary("wanted"));
        connect.edit(10_002, issue -> issue.summary("wanted"));
        assertThat(summary(polls(connect, 16))).containsExactly("snapshot 10001", "snapshot 10002");

        connect.jira().site().delete(10_001);

        assertThat(summary(polls(connect, 13))).containsExactly("delete 10001 gone");
    }

    @OnBothDeployments
    void aFlickerIsNoDeletionHoweverOftenItComes(Deployment deployment) {
        SteppedConnect connect = SteppedConnect.loaded(deployment, 5);
        for (int day = 0; day < 2; day++) {
            connect.jira().site().flicker(10_001, Duration.ofMinutes(1));
            assertThat(polls(connect, 8)).isEmpty();
            connect.site.clock.advance(Duration.ofHours(25));
        }
    }

    @ParameterizedTest
    @CsvSource({"CLOUD, 3", "OAUTH, 1"})
    void theGuardJudgesTheWholeShortfall(SiteKind kind, int tasks) {
        SteppedConnect connect = kind.loaded(0, tasks);
        LongStream.range(0, 301).forEach(n -> connect.jira().site().hide(10_000 + n * 9));

        assertThat(polls(connect, 4)).isEmpty();
        assertThat(connect.metric(MirrorMetrics.HELD_DELETIONS, "issues")).isEqualTo(301);

        connect.jira().site().delete(10_001);
        assertThat(summary(polls(connect, 1))).containsExactly("delete 10001 gone");
    }

    @Test
    void pollsAloneKeepTheTopicEqualThroughRandomDepartures() {
        Seeds.check("headrace.count.histories", 3, seed -> {
            SplittableRandom random = new SplittableRandom(seed);
            SiteKind kind = SiteKind.values()[(int) (seed % 3)];
            SteppedConnect connect = kind.loaded(random.nextInt(ISSUES / 2), 1 + random.nextInt(3), "jira.jql", FILTER);
            RandomEditor editor = new RandomEditor(connect.jira(), seed);
            for (int turn = 0; turn < 20; turn++) {
                editor.step();
                List<Long> ids = connect.jira().truth().ids();
                long id =
                        ids.get(random.nextBoolean() ? random.nextInt(ids.size()) : ids.size() - 1 - random.nextInt(3));
                switch (random.nextInt(4)) {
                    case 0 -> connect.jira().site().delete(id);
                    case 1 -> connect.jira().site().create("ALPHA");
                    default ->
                        connect.jira()
                                .site()
                                .edit(id, issue -> issue.transition(random.nextBoolean() ? "Done" : "To Do"));
                }
                polls(connect, random.nextInt(3));
            }
            polls(connect, 3);

            assertThat(connect.issueIds())
                    .isEqualTo(
                            connect.jira().truth().ids(FILTER).stream().sorted().toList());
        });
    }

    private static List<IngestionRecord> polls(SteppedConnect connect, int count) {
        List<IngestionRecord> sent = new ArrayList<>();
        for (int poll = 0; poll < count; poll++) {
            connect.site.clock.advance(POLL);
            sent.addAll(connect.poll());
        }
        return sent;
    }

    private static long requests(SteppedConnect connect, Runnable work) {
        connect.jira().counters().reset();
        work.run();
        return connect.jira().counters().requests();
    }
}
