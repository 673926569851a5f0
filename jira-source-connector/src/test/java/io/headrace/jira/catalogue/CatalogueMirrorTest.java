package io.headrace.jira.catalogue;

import static io.headrace.simulator.jira.Deployment.CLOUD;
import static io.headrace.simulator.jira.Deployment.DATA_CENTER;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.IngestionRecord;
import io.headrace.jira.SteppedTask;
import io.headrace.jira.client.SiteClock;
import io.headrace.jira.metrics.JiraMetrics;
import io.headrace.jira.objects.Catalogue;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.Limit;
import io.headrace.simulator.jira.Quirk;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CatalogueMirrorTest {
    @ParameterizedTest
    @EnumSource
    void everyStreamFollowsTheSiteThroughChangesAndDeletions(Deployment deployment) {
        Rig rig = new Rig(deployment, "*");
        rig.jira.behaviour().limit(Limit.LIST_PAGE, 7);

        assertThat(rig.start(3)).allMatch(record -> record.headers().containsKey("headrace.snapshot"));
        rig.streams().forEach(rig::assertMirrors);
        rig.round();
        assertThat(rig.results).isEmpty();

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
        assertThat(rig.tombstones()).extracting(IngestionRecord::topic).containsAll(mutable);

        assertThat(rig.start(2)).isEmpty();
    }

    @Test
    void theCatalogueAndTheIssuesStreamsAreAllOfJirasObjects() {
        assertThat(new Rig(CLOUD, "*").streams()).hasSize(46).hasSameSizeAs(Catalogue.OBJECTS);
    }

    @ParameterizedTest
    @EnumSource
    void listsLongerThanAPageArriveWholeWhenTheServerShrinksItsPages(Deployment deployment) {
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
    void dataCenterListsThatCannotBePagedAreNarrowedUntilTheyFit() {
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
    void aBoardArrivesWholeWhenMoreIssuesShareOneCreationDateThanASearchCanReach() {
        Rig rig = new Rig(JiraSimulator.builder(DATA_CENTER).issues(1500).tiedIssues(1500), "board_issues");
        rig.jira.behaviour().limit(Limit.RESULT_WINDOW, 1000);

        rig.started().assertMirrors("board_issues");

        assertThat(rig.jira.counters().requests("search")).isPositive();
    }

    @Test
    void cloudFallsBackToTheOldListOfABoardsIssues() {
        Rig rig = new Rig(CLOUD, "board_issues");
        rig.jira.behaviour().set(Quirk.SOFTWARE_ROUTES_ARE_REFUSED, true);

        rig.started().assertMirrors("board_issues");
    }

    @ParameterizedTest
    @EnumSource
    void eachSprintComesOnceAndARefusalSkipsOnlyItsOwnBoard(Deployment deployment) {
        Rig rig = new Rig(deployment, "sprints");

        assertThat(rig.start(2))
                .extracting(record -> Rig.key(record).get(0))
                .containsExactlyInAnyOrder("1", "2", "3", "4");
        assertThat(rig.events("sprints").get(0).details().get("reason"))
                .contains("board 2 (", "HTTP 400", "board 5 (", "HTTP 422");
        assertThat(rig.metric(JiraMetrics.SKIPPED_PARENTS, "sprints")).isEqualTo(5);
        assertThat(rig.metric(JiraMetrics.STREAM_SKIPPED, "sprints")).isZero();
    }

    @Test
    void aRoundAsksForEachListOnceAndNeverWaits() {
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

        // Two lists have no total to go by, so the empty page at their end is asked for twice.
        assertThat(targets)
                .filteredOn(target -> !target.matches(".*(users/search.*startAt|auditing/record.*offset)=.*"))
                .hasSizeGreaterThan(40)
                .doesNotHaveDuplicates();
        assertThat(rig.clock.instant()).isEqualTo(SiteClock.START.plus(Duration.ofMinutes(5)));
    }

    @Test
    void tasksDivideTheProjects() {
        Rig rig = new Rig(CLOUD, "project_versions");
        rig.start(3);
        List<Long> requestsByTask = new ArrayList<>();

        for (SteppedTask task : rig.connect.tasks) {
            rig.jira.counters().reset();
            task.round();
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
    void usersSpreadSoEvenlyThatHalfAMillionWouldKeepEachOffsetSmall() {
        int users = 10_000;
        Rig rig = new Rig(CLOUD, "users");
        IntStream.range(0, users).forEach(n -> rig.jira.catalogue().add(Kind.USERS, "User x" + n, 0));
        rig.start(1);

        IntSummaryStatistics sizes = rig.offsets.values().stream()
                .filter(offset -> offset.containsKey("entries"))
                .mapToInt(offset -> offset.get("entries").toString().length())
                .summaryStatistics();
        assertThat(sizes.getCount()).isEqualTo(256);
        assertThat((double) sizes.getMax()).isLessThan(sizes.getAverage() * 2);
        assertThat(sizes.getAverage() * 500_000 / users).isLessThan(160_000);
    }

    @Property(tries = 12, seed = "20260302")
    void anyHistoryOfEditsCrashesAndTaskCountsEndsEqualToTheSite(@ForAll long seed, @ForAll Deployment deployment) {
        List<String> streams =
                List.of("project_versions", "project_roles", "sprints", "board_sprints", "users", "audit");
        Rig rig = new Rig(JiraSimulator.builder(deployment), String.join(",", streams));
        Random random = new Random(seed);
        rig.jira.behaviour().limit(Limit.LIST_PAGE, 2 + random.nextInt(5));
        for (int step = 0; step < 6; step++) {
            rig.jira.objects().change(streams.get(random.nextInt(streams.size())));
            rig.jira.objects().delete(random.nextBoolean() ? "users" : "project_versions");
            rig.crashAfter(random.nextInt(30));
            try {
                rig.start(1 + random.nextInt(4));
            } catch (Rig.Crash expected) {
                assertThat(rig.results).hasSizeLessThan(30);
            }
        }
        rig.crashAfter(Integer.MAX_VALUE);

        rig.start(2);

        streams.forEach(rig::assertMirrors);
        assertThat(rig.start(3)).isEmpty();
    }
}
