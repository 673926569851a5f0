package io.headrace.jira.catalogue;

import static io.headrace.simulator.jira.Deployment.CLOUD;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.mirror.MirrorMetrics;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.Fault;
import io.headrace.simulator.jira.Item;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CatalogueMassDeletionTest {
    private static final String VERSIONS = "project_versions";

    @ParameterizedTest
    @CsvSource({"CLOUD, 1", "CLOUD, 4", "DATA_CENTER, 4"})
    void anAccountThatLosesItsProjectsEmptiesNoLargeTopic(Deployment deployment, int tasks) {
        Rig rig = withVersions(deployment, 120);
        rig.start(tasks);

        hideProjects(rig, true);

        assertThat(rig.round()).isEmpty();
        assertThat(rig.events(VERSIONS))
                .allMatch(event -> event.event().equals("deletions-held"))
                .allMatch(event -> event.details().get("remedy").contains("delete.release.until=2026"));
        assertThat(rig.events(VERSIONS).stream()
                        .mapToInt(event -> Integer.parseInt(event.details().get("rows")))
                        .sum())
                .isEqualTo(120);

        hideProjects(rig, false);

        assertThat(rig.round()).isEmpty();
        assertThat(rig.metric(MirrorMetrics.HELD_DELETIONS, VERSIONS)).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void heldRowsGoOnceTheyAreReleased(boolean once) {
        Rig rig = withVersions(CLOUD, 120).started();
        hideProjects(rig, true);
        rig.round();
        assertThat(rig.metric(MirrorMetrics.HELD_DELETIONS, VERSIONS)).isEqualTo(120);

        release(rig, once, Duration.ofMinutes(-1));
        assertThat(rig.start(1)).isEmpty();

        release(rig, once, Duration.ofHours(1));
        assertThat(rig.start(1)).hasSize(120).isEqualTo(rig.tombstones());
        assertThat(rig.metric(MirrorMetrics.HELD_DELETIONS, VERSIONS)).isZero();
    }

    @Test
    void neitherAResendNorAnotherFilterReleasesThem() {
        Rig rig = withVersions(CLOUD, 120).started();
        hideProjects(rig, true);

        assertThat(rig.set("jira.jql", "summary !~ leaving").start(1)).isEmpty();

        rig.set("resend.id", "again");
        assertThat(rig.start(1)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"400, 100", "1100, 110"})
    void aHundredRowsOrATenthAreNoMass(int rows, int deleted) {
        Rig rig = withVersions(CLOUD, rows);
        rig.start(4);

        rig.jira.catalogue().children(Kind.VERSIONS, 10_000).stream()
                .limit(deleted / 2)
                .forEach(version -> rig.jira.catalogue().remove(Kind.VERSIONS, version.id()));
        rig.jira.catalogue().children(Kind.VERSIONS, 10_001).stream()
                .limit(deleted / 2)
                .forEach(version -> rig.jira.catalogue().remove(Kind.VERSIONS, version.id()));

        assertThat(rig.round()).hasSize(deleted);
    }

    @Test
    void rowsThatLeaveANarrowedFilterAreNotHeld() {
        Rig versions = withVersions(CLOUD, 400).started();
        assertThat(versions.set("jira.projects", "ALPHA").start(2)).hasSize(320);

        Rig issues = new Rig(JiraSimulator.cloud().issues(300), "board_issues").started();
        assertThat(issues.set("jira.jql", "id = 10000").start(1))
                .hasSizeGreaterThan(200)
                .isEqualTo(issues.tombstones());
    }

    @Test
    void usersWhoseKeysMustGoForPrivacyAreNotHeld() {
        Rig rig = new Rig(CLOUD, "users");
        IntStream.range(0, 120).forEach(n -> rig.jira.catalogue().add(Kind.USERS, "User " + (100 + n), 0));
        List<List<String>> real = rig.start(1).stream().map(Rig::key).toList();

        rig.set("personal.data", "pseudonymize")
                .set("personal.data.key", "a-key-for-pseudonyms")
                .start(1);

        assertThat(rig.topic("users").keySet()).hasSizeGreaterThan(120).doesNotContainAnyElementsOf(real);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4, 16})
    void listsThatComeBackEmptyAreHeldHoweverManyTasksShareThem(int tasks) {
        Rig rig = withVersions(CLOUD, 120);
        rig.start(tasks);

        removeVersions(rig, rig.jira.catalogue().list(Kind.VERSIONS));

        assertThat(rig.round().size()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4, 16})
    void aTaskThatLosesAllOfItsSmallShareHoldsNothing(int tasks) {
        Rig rig = withVersions(CLOUD, 400);
        rig.start(tasks);

        removeVersions(rig, rig.jira.catalogue().children(Kind.VERSIONS, 10_000));

        assertThat(rig.round()).hasSize(80).isEqualTo(rig.tombstones());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNewShapeExcusesNoLoss(boolean heldBefore) {
        Rig rig = withVersions(CLOUD, 120).set("personal.data", "drop").started();
        hideProjects(rig, true);
        if (heldBefore) {
            rig.round();
        }

        assertThat(rig.set("personal.data", "keep").start(1).size()).isZero();
        assertThat(held(rig, VERSIONS)).isEqualTo(120);
    }

    @ParameterizedTest
    @ValueSource(strings = {"board_issues", "domain.board_issues"})
    void anotherFilterLeavesHeldIssuesOnTheirBoards(String stream) {
        Rig rig = new Rig(JiraSimulator.cloud().issues(300), stream).started();
        int rows = rig.topic(stream).size();
        hideProjects(rig, true);
        hideBoards(rig, true);
        rig.round();

        assertThat(rig.set("jira.jql", "summary !~ leaving").start(1).size()).isZero();
        assertThat(held(rig, stream)).isEqualTo(rows);
    }

    @Test
    void aBoardThatStaysBrokenAfterANewFilterLeavesTheOthersGuarded() {
        Rig rig = new Rig(JiraSimulator.cloud().issues(2000), "board_issues");
        rig.jira.behaviour().smallPages(50);
        rig.start(1);
        rig.jira.faults().add(Fault.repeatedToken().on("board/1/issue").always());
        rig.set("jira.jql", "summary !~ leaving").start(1);

        hideBoards(rig, true);
        rig.jira.catalogue().set(Kind.BOARDS, 1, "hidden", false);

        assertThat(rig.round().size()).isZero();
        assertThat(held(rig, "board_issues")).isGreaterThan(100);
    }

    @Test
    void aBoardThatCouldNotBeReadFollowsANarrowedFilterLater() {
        Rig rig = new Rig(JiraSimulator.cloud().issues(2000), "board_issues").started();
        rig.jira.catalogue().set(Kind.BOARDS, 2, "private", true);
        rig.set("jira.jql", "id = 10000").start(1);

        rig.jira.catalogue().set(Kind.BOARDS, 2, "private", false);

        assertThat(rig.start(1).size()).isGreaterThan(100);
        assertThat(held(rig, "board_issues")).isZero();
    }

    @Test
    void rowsStayHeldWhenOthersReturn() {
        Rig rig = withVersions(CLOUD, 120).started();
        hideProjects(rig, true);
        rig.round();

        rig.jira.site().hideProject("ALPHA", false);

        assertThat(rig.round().size()).isZero();
        assertThat(held(rig, VERSIONS)).isEqualTo(96);
    }

    @Test
    void issuesLeaveTheirStandInForANewBoardAtOnce() {
        String stream = "domain.board_issues";
        Rig rig = new Rig(JiraSimulator.cloud().issues(300), stream);
        hideBoards(rig, true);
        rig.start(1);

        hideBoards(rig, false);
        rig.round();

        assertThat(held(rig, stream)).isZero();
        assertThat(rig.topic(stream).keySet())
                .isEqualTo(new Rig(JiraSimulator.cloud().issues(300), stream)
                        .started()
                        .topic(stream)
                        .keySet());
    }

    @Test
    void aBoardThatComesBackAfterItsHoldTakesItsIssuesFromTheStandIn() {
        String stream = "domain.board_issues";
        Rig rig = new Rig(JiraSimulator.cloud().issues(300), stream).started();
        Set<List<String>> before = Set.copyOf(rig.topic(stream).keySet());
        hideBoards(rig, true);
        rig.round();
        assertThat(rig.tombstones()).isEmpty();

        hideBoards(rig, false);
        rig.round();

        assertThat(held(rig, stream)).isZero();
        assertThat(rig.topic(stream).keySet()).isEqualTo(before);
    }

    @Test
    void accountsWhoseKeysMustGoForPrivacyAreNotHeld() {
        Rig rig = new Rig(CLOUD, "domain.accounts");
        IntStream.range(0, 120).forEach(n -> rig.jira.catalogue().add(Kind.USERS, "User " + (100 + n), 0));
        rig.start(1);

        assertThat(rig.set("personal.data", "drop").start(1)).hasSizeGreaterThan(120);
        assertThat(rig.topic("domain.accounts")).isEmpty();
    }

    @Test
    void aStreamThatIsLoadedOnceRemembersItsHoldAtTheNextStart() {
        Rig rig = withVersions(CLOUD, 120).started();
        hideProjects(rig, true);
        rig.round();
        release(rig, true, Duration.ofMinutes(-1));

        assertThat(rig.start(1)).isEmpty();
        assertThat(held(rig, VERSIONS)).isEqualTo(120);

        hideProjects(rig, false);
        assertThat(rig.start(1)).isEmpty();
        assertThat(held(rig, VERSIONS)).isZero();

        rig.jira.catalogue().add(Kind.VERSIONS, "3.0", 10_000);
        assertThat(rig.start(1)).as("with no hold left, a start reads nothing").isEmpty();
    }

    @Test
    void bucketsStoredWithoutTheOptionalEntriesAreGuardedToo() {
        Rig rig = withVersions(CLOUD, 120).started();
        rig.offsets.replaceAll((key, offset) -> {
            Map<String, Object> bare = new HashMap<>(offset);
            bare.remove("scope");
            return bare;
        });
        hideProjects(rig, true);

        assertThat(rig.start(1)).isEmpty();
        assertThat(held(rig, VERSIONS)).isEqualTo(120);
    }

    private static int held(Rig rig, String stream) {
        return (int) rig.metric(MirrorMetrics.HELD_DELETIONS, stream);
    }

    private static void removeVersions(Rig rig, List<Item> versions) {
        versions.forEach(version -> rig.jira.catalogue().remove(Kind.VERSIONS, version.id()));
    }

    private static void hideBoards(Rig rig, boolean hidden) {
        rig.jira
                .catalogue()
                .list(Kind.BOARDS)
                .forEach(board -> rig.jira.catalogue().set(Kind.BOARDS, board.id(), "hidden", hidden));
    }

    /** A site whose projects have this many versions between them. */
    private static Rig withVersions(Deployment deployment, int count) {
        Rig rig = new Rig(deployment, VERSIONS);
        IntStream.range(rig.jira.catalogue().list(Kind.VERSIONS).size(), count)
                .forEach(n -> rig.jira.catalogue().add(Kind.VERSIONS, "2." + n, 10_000 + n % 5));
        return rig;
    }

    private static void hideProjects(Rig rig, boolean hidden) {
        rig.jira
                .catalogue()
                .list(Kind.PROJECTS)
                .forEach(project -> rig.jira.catalogue().set(Kind.PROJECTS, project.id(), "hidden", hidden));
    }

    private static void release(Rig rig, boolean once, Duration fromNow) {
        if (once) {
            rig.set("mode", "initial");
        }
        rig.set("delete.release.until", rig.clock.instant().plus(fromNow).toString());
    }
}
