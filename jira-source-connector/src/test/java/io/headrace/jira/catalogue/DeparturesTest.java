package io.headrace.jira.catalogue;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.IngestionRecord;
import io.headrace.jira.SteppedTask;
import io.headrace.mirror.MirrorMetrics;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.OAuth;
import io.headrace.testkit.DeliveryMode;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Rows that name an issue follow it out between the catalogue's rounds. */
class DeparturesTest {
    private static final String BOARD_ISSUES = "board_issues";
    private static final List<String> LINKS = List.of(BOARD_ISSUES, "domain.board_issues");
    private static final long EPIC = 10_040;
    private static final long STORY = 10_043;

    private static Rig site(Deployment deployment) {
        return new Rig(
                        JiraSimulator.builder(deployment).issues(140),
                        "issues, board_issues, epics, domain.board_issues")
                .set("jira.jql", "status != Blocked");
    }

    private static Rig loaded(Rig rig) {
        rig.start(3);
        rig.connect.run();
        passAMinute(rig);
        LINKS.forEach(stream -> assertThat(issuesIn(rig, stream)).contains(EPIC, STORY));
        rig.jira.counters().reset();
        return rig;
    }

    /** With no round of the catalogue. */
    private static void passAMinute(Rig rig) {
        for (int poll = 0; poll < 4; poll++) {
            rig.connect.runAfter(Duration.ofSeconds(15));
            rig.connect.sentBy(SteppedTask::departures);
        }
    }

    private static List<Long> issuesIn(Rig rig, String stream) {
        return rig.topic(stream).keySet().stream().map(DeparturesTest::issueOf).toList();
    }

    /** A domain key ends in the issue's id too. */
    private static long issueOf(List<String> key) {
        return Long.parseLong(key.get(key.size() - 1).replaceAll(".*\\D", ""));
    }

    private static List<IngestionRecord> tombstones(Rig rig, String stream) {
        return rig.connect.log.stream()
                .filter(record -> record.topic().equals(stream) && record.value() == null)
                .toList();
    }

    private static void assertRemovedOnly(Rig rig, long issue, String reason) {
        for (String stream : LINKS) {
            assertThat(issuesIn(rig, stream)).doesNotContain(issue);
            assertThat(tombstones(rig, stream))
                    .isNotEmpty()
                    .doesNotHaveDuplicates()
                    .allSatisfy(record -> {
                        assertThat(issueOf(Rig.key(record))).isEqualTo(issue);
                        assertThat(record.headers()).containsEntry("headrace.delete.reason", reason);
                    });
        }
    }

    @ParameterizedTest
    @CsvSource({"CLOUD, EXACTLY_ONCE", "DATA_CENTER, AT_LEAST_ONCE"})
    void aDeletedIssueLeavesItsBoardsWithNoListRead(Deployment deployment, DeliveryMode mode) {
        Rig rig = site(deployment);
        rig.connect.mode(mode);
        assertThat(issuesIn(loaded(rig), "epics")).contains(EPIC);

        rig.jira.site().delete(EPIC);
        passAMinute(rig);

        assertRemovedOnly(rig, EPIC, "gone");
        assertThat(issuesIn(rig, "epics")).doesNotContain(EPIC);
        assertThat(rig.jira.counters().byEndpoint().keySet()).noneMatch(endpoint -> endpoint.contains("board"));
        assertThat(rig.round()).isEmpty();
    }

    @Test
    void underOAuthTheTaskThatReadsIssuesHasTheBoards() {
        Rig rig = site(Deployment.CLOUD);
        rig.connect.settings.keySet().removeAll(List.of("jira.username", "jira.api.token"));
        loaded(rig.set("jira.oauth.client.id", OAuth.CLIENT_ID)
                .set("jira.oauth.client.secret", OAuth.CLIENT_SECRET)
                .set("jira.oauth.refresh.token", rig.jira.oauth().grant()));

        rig.jira.site().delete(STORY);
        passAMinute(rig);

        assertRemovedOnly(rig, STORY, "gone");
    }

    @Test
    void anEpicThatLeavesTheFilterLeavesItsBoardsStaysAnEpicAndCanReturn() {
        Rig rig = loaded(site(Deployment.CLOUD));

        rig.connect.edit(EPIC, edit -> edit.transition("Blocked"));
        passAMinute(rig);

        assertRemovedOnly(rig, EPIC, "filtered");
        assertThat(tombstones(rig, "epics")).isEmpty();

        rig.connect.edit(EPIC, edit -> edit.transition("To Do"));
        rig.round();
        LINKS.forEach(stream -> assertThat(issuesIn(rig, stream)).contains(EPIC));
    }

    @ParameterizedTest
    @EnumSource
    void underDeleteModeGoneAnIssueOutsideTheFilterStaysUntilItIsDeleted(Deployment deployment) {
        Rig rig = loaded(site(deployment).set("delete.mode", "gone"));

        rig.connect.edit(STORY, edit -> edit.transition("Blocked"));
        passAMinute(rig);
        rig.round();
        LINKS.forEach(stream -> assertThat(tombstones(rig, stream)).isEmpty());

        rig.jira.site().delete(STORY);
        rig.clock.advance(Duration.ofHours(1));
        rig.round();
        assertRemovedOnly(rig, STORY, "gone");
    }

    @Test
    void deleteModeNoneRemovesNothing() {
        Rig rig = loaded(site(Deployment.CLOUD).set("delete.mode", "none"));

        rig.jira.site().delete(STORY);
        passAMinute(rig);

        LINKS.forEach(stream -> assertThat(tombstones(rig, stream)).isEmpty());
    }

    @ParameterizedTest
    @EnumSource
    void neitherAFlickerNorAProjectOutOfSightIsADeletion(Deployment deployment) {
        Rig rig = loaded(site(deployment));

        rig.jira.site().flicker(STORY, Duration.ofMinutes(5));
        rig.jira.site().hideProject("BETA", true);
        rig.jira.site().delete(EPIC);
        passAMinute(rig);

        assertRemovedOnly(rig, EPIC, "gone");
    }

    @Test
    void manyRowsOfFewIssuesAreHeld() {
        Rig rig = loaded(site(Deployment.CLOUD));

        List<Long> hidden = rig.jira.truth().ids("project = ALPHA");
        assertThat(hidden).hasSizeLessThan(100);
        assertThat(issuesIn(rig, BOARD_ISSUES)).filteredOn(hidden::contains).hasSizeGreaterThan(100);
        hidden.forEach(rig.jira.site()::hide);
        passAMinute(rig);

        assertThat(tombstones(rig, BOARD_ISSUES)).isEmpty();
        assertThat(rig.metric(MirrorMetrics.HELD_DELETIONS, BOARD_ISSUES)).isGreaterThan(100);
    }

    @Test
    void aRoundThatListedTheIssueEarlierDoesNotBringItBack() {
        Rig rig = loaded(site(Deployment.CLOUD));

        AtomicBoolean deleted = new AtomicBoolean();
        AtomicBoolean listed = new AtomicBoolean();
        rig.jira.beforeRequest(request -> {
            if (listed.get() && request.path().contains("/search") && !deleted.getAndSet(true)) {
                rig.jira.site().delete(STORY);
                passAMinute(rig);
            }
            listed.compareAndSet(false, request.path().endsWith("/issue"));
        });

        rig.round();

        assertThat(deleted).isTrue();
        assertRemovedOnly(rig, STORY, "gone");
    }
}
