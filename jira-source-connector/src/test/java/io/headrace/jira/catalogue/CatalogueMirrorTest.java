package io.headrace.jira.catalogue;

import static io.headrace.simulator.jira.Deployment.CLOUD;
import static io.headrace.simulator.jira.Deployment.DATA_CENTER;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.IngestionRecord;
import io.headrace.jira.client.SiteClock;
import io.headrace.jira.lists.Item;
import io.headrace.jira.metrics.JiraMetrics;
import io.headrace.jira.objects.Catalogue;
import io.headrace.jira.stream.Operation;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.Limit;
import io.headrace.simulator.jira.Quirk;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CatalogueMirrorTest {
    @ParameterizedTest
    @EnumSource
    void everyStreamFollowsTheSiteThroughChangesAndDeletions(Deployment deployment) throws Exception {
        Rig rig = new Rig(deployment, "*");
        rig.jira.behaviour().limit(Limit.LIST_PAGE, 7);

        assertThat(rig.start(3)).allMatch(record -> record.headers().containsKey("headrace.snapshot"));
        rig.streams().forEach(rig::assertMirrors);
        rig.round();
        assertThat(rig.cluster.results).isEmpty();

        rig.streams().forEach(rig.jira.objects()::change);
        assertThat(rig.round())
                .extracting(record -> record.headers().get("headrace.op"))
                .contains("create", "update")
                .doesNotContain("snapshot");
        rig.streams().forEach(rig::assertMirrors);

        List<String> mutable =
                rig.streams().stream().filter(rig.jira.objects()::delete).toList();
        rig.round();
        rig.streams().forEach(rig::assertMirrors);
        assertThat(rig.cluster.tombstones()).extracting(IngestionRecord::topic).containsAll(mutable);

        assertThat(rig.start(2)).isEmpty();
    }

    @Test
    void theCatalogueAndTheIssuesStreamsAreAllOfJirasObjects() {
        assertThat(new Rig(CLOUD, "*").streams()).hasSize(42).hasSameSizeAs(Catalogue.OBJECTS);
    }

    @ParameterizedTest
    @EnumSource
    void listsLongerThanAPageArriveWholeWhenTheServerShrinksItsPages(Deployment deployment) throws Exception {
        Rig rig = new Rig(deployment, "projects, project_versions, users, groups, boards, dashboards");
        for (int i = 0; i < 51; i++) {
            rig.jira.site().addProject("P" + i, "Project " + i);
            rig.jira.catalogue().add(Kind.VERSIONS, "Version " + i, 10_000);
            rig.jira.catalogue().add(Kind.USERS, "User x" + i, 0);
            rig.jira.catalogue().add(Kind.GROUPS, "group-" + i, 0);
            rig.jira.catalogue().add(Kind.DASHBOARDS, "Dashboard " + i, 0);
        }
        rig.jira.behaviour().limit(Limit.LIST_PAGE, 50);

        rig.start(1);

        List.of("projects", "project_versions", "users", "groups", "dashboards").forEach(rig::assertMirrors);
    }

    @Test
    void dataCenterListsThatCannotBePagedAreNarrowedUntilTheyFit() throws Exception {
        Rig rig = new Rig(DATA_CENTER, "users, groups, board_issues");
        for (int i = 0; i < 120; i++) {
            rig.jira.catalogue().add(Kind.USERS, "User x" + i, 0);
            rig.jira.catalogue().add(Kind.GROUPS, "group-" + i, 0);
        }
        rig.jira
                .behaviour()
                .set(Quirk.USER_LIST_IS_MISSING, true)
                .limit(Limit.PICKER_RESULTS, 100)
                .smallPages(10)
                .limit(Limit.RESULT_WINDOW, 1010);

        rig.start(1);

        List.of("users", "groups", "board_issues").forEach(rig::assertMirrors);
    }

    @Test
    void aBoardArrivesWholeWhenMoreIssuesShareOneCreationDateThanASearchCanReach() throws Exception {
        Rig rig = new Rig(JiraSimulator.builder(DATA_CENTER).issues(1500).tiedIssues(1500), "board_issues");
        rig.jira.behaviour().limit(Limit.RESULT_WINDOW, 1000);

        rig.started().assertMirrors("board_issues");

        assertThat(rig.jira.counters().requests("search")).isPositive();
    }

    @Test
    void cloudFallsBackToTheOldListOfABoardsIssues() throws Exception {
        Rig rig = new Rig(CLOUD, "board_issues");
        rig.jira.behaviour().set(Quirk.SOFTWARE_ROUTES_ARE_REFUSED, true);

        rig.started().assertMirrors("board_issues");
    }

    @ParameterizedTest
    @EnumSource
    void eachSprintComesOnceAndARefusalSkipsOnlyItsOwnBoard(Deployment deployment) throws Exception {
        Rig rig = new Rig(deployment, "sprints");

        assertThat(rig.start(2))
                .extracting(record -> Cluster.key(record).get(0))
                .containsExactlyInAnyOrder("1", "2", "3", "4");
        assertThat(rig.cluster.events("sprints").get(0).details().get("reason"))
                .contains("board 2 (", "HTTP 400", "board 5 (", "HTTP 422");
        assertThat(rig.cluster.metrics().value(JiraMetrics.SKIPPED_PARENTS, "sprints"))
                .isEqualTo(5);
        assertThat(rig.cluster.metrics().value(JiraMetrics.STREAM_SKIPPED, "sprints"))
                .isZero();
    }

    @Test
    void aRoundAsksForEachListOnceAndNeverWaits() throws Exception {
        Rig rig = new Rig(CLOUD, "*, boards")
                .set("streams.exclude", "workflow_statuses")
                .started();
        List<String> targets = new ArrayList<>();
        rig.jira.beforeRequest(request -> {
            if (!request.path().endsWith("/myself")) {
                targets.add(request.target());
            }
        });

        rig.round();

        assertThat(targets).hasSizeGreaterThan(40).doesNotHaveDuplicates();
        assertThat(rig.cluster.clock().instant()).isEqualTo(SiteClock.START.plus(Duration.ofMinutes(5)));
    }

    @Test
    void tasksDivideTheProjects() throws Exception {
        Rig rig = new Rig(CLOUD, "project_versions");
        rig.start(3);
        List<Long> requestsByTask = new ArrayList<>();

        for (CatalogueTask task : rig.tasks) {
            rig.jira.counters().reset();
            task.passInterval();
            requestsByTask.add(
                    rig.jira.counters().requests() - rig.jira.counters().requests("project/search"));
        }

        assertThat(requestsByTask.stream().mapToLong(Long::longValue).sum())
                .isEqualTo(rig.jira.objects().rows("projects").size());
        assertThat(requestsByTask).filteredOn(requests -> requests > 0).hasSizeGreaterThan(1);
    }

    @ParameterizedTest
    @EnumSource
    void listsTheIssuesOfEachProjectInTheFilter(Deployment deployment) {
        Rig rig = new Rig(deployment, "projects").set("jira.projects", "BETA, TO");

        assertThat(rig.lists()
                        .of(Catalogue.PROJECT_ISSUES)
                        .map(item -> item.json().path("id").asLong()))
                .containsExactlyInAnyOrderElementsOf(rig.jira.truth().ids("project in (BETA, \"TO\")"));
    }

    @Test
    void halfAMillionUsersKeepEachOffsetSmall() {
        Share share = Share.whole(0, 1);
        Bucket first = new Bucket(Map.of(), 1, Rig.MIRRORING);
        int[] rowsByBucket = new int[share.buckets().size()];
        for (int user = 0; user < 500_000; user++) {
            RowKey key = RowKey.of("712020:" + new UUID(user, user * 31L));
            int bucket = share.bucketOf(key, Item.NO_PARENT);
            rowsByBucket[bucket]++;
            if (bucket == 0) {
                first.see(new Row(key, null, user, 0), Item.NO_PARENT, Operation.SNAPSHOT);
            }
        }

        assertThat(IntStream.of(rowsByBucket).max().orElseThrow()).isLessThan(rowsByBucket[0] * 5 / 4);
        assertThat(Offsets.size(first.offset("users"))).isLessThan(160_000);
    }

    @Property(tries = 12, seed = "20260302")
    void anyHistoryOfEditsCrashesAndTaskCountsEndsEqualToTheSite(@ForAll long seed, @ForAll Deployment deployment)
            throws Exception {
        List<String> streams =
                List.of("project_versions", "project_roles", "sprints", "board_sprints", "users", "audit");
        Rig rig = new Rig(JiraSimulator.builder(deployment), String.join(",", streams));
        Random random = new Random(seed);
        rig.jira.behaviour().limit(Limit.LIST_PAGE, 2 + random.nextInt(5));
        for (int step = 0; step < 6; step++) {
            rig.jira.objects().change(streams.get(random.nextInt(streams.size())));
            rig.jira.objects().delete(random.nextBoolean() ? "users" : "project_versions");
            rig.cluster.crashAfter(random.nextInt(30));
            try {
                rig.start(1 + random.nextInt(4));
            } catch (Cluster.Crash expected) {
                assertThat(rig.cluster.results).hasSizeLessThan(30);
            }
        }
        rig.cluster.crashAfter(Integer.MAX_VALUE);

        rig.start(2);

        streams.forEach(rig::assertMirrors);
        assertThat(rig.start(3)).isEmpty();
    }
}
