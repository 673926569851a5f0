package io.headrace.jira;

import static io.headrace.jira.SteppedConnect.loaded;
import static io.headrace.jira.SteppedConnect.summary;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.jira.client.SignInFailure;
import io.headrace.jira.client.Unavailable;
import io.headrace.mirror.MirrorMetrics;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.Fault;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeletionsTest {
    @OnBothDeployments
    void anIssueDeletedWhileStoppedTakesItsRowsAlong(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 0, "streams", "issues,comments");
        long id = connect.jira().site().create("ALPHA");
        long comment = connect.jira().site().addComment(id, "Soon gone");
        connect.run();
        connect.jira().site().delete(id);

        assertThat(summary(connect.start(2).run()))
                .containsExactlyInAnyOrder("delete " + id + " gone", "delete " + comment + " gone");
    }

    @OnBothDeployments
    void aDeletedWorklogNoLongerCounts(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 0, "streams", "worklogs");
        long id = connect.jira().site().create("ALPHA");
        connect.jira().site().addWorklog(id, 3600);
        long mistake = connect.jira().site().addWorklog(id, 7200);
        connect.runAfter(ofMinutes(1));
        connect.edit(id, issue -> issue.deleteWorklog(mistake));

        assertThat(summary(connect.poll())).containsExactly("delete " + mistake + " gone");
        assertThat(connect.compacted("worklogs").values())
                .map(row -> row.get("minutesSpent"))
                .containsExactly(60);
    }

    @ParameterizedTest
    @CsvSource({
        "CLOUD, mirror, delete 10000 gone;delete 10001 gone;delete 10002 filtered",
        "DATA_CENTER, Mirror, delete 10000 gone;delete 10001 gone;delete 10002 filtered",
        "CLOUD, gone, delete 10000 gone;delete 10001 gone",
        "DATA_CENTER, GONE, delete 10000 gone;delete 10001 gone",
        "CLOUD, none, ''"
    })
    void theModeDecidesWhichDeparturesGetATombstone(Deployment deployment, String mode, String expected) {
        SteppedConnect connect = loaded(deployment, 5, "jira.jql", "summary !~ leaving", "delete.mode", mode);
        connect.jira().site().delete(10_000);
        connect.jira().site().hide(10_001);
        connect.edit(10_002, issue -> issue.summary("leaving"));

        assertThat(String.join(";", summary(connect.runAfter(ofHours(1))))).isEqualTo(expected);
        assertThat(connect.runAfter(ofDays(8))).map(SteppedConnect::id).doesNotContain(10_000L, 10_001L, 10_002L);
    }

    @OnBothDeployments
    void aFlickerIsNoDeletionButAnArchivedIssueGoes(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 5);
        connect.jira().site().flicker(10_000, ofHours(20));
        connect.jira().site().archive(10_001);

        IntStream.range(0, 6).forEach(restart -> connect.start(1).runAfter(ofHours(6)));

        assertThat(summary(connect.log.subList(5, connect.log.size()))).containsExactly("delete 10001 gone");
    }

    @OnBothDeployments
    void anUnfinishedListingRemovesNothing(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 30);
        connect.jira().behaviour().smallPages(10);
        connect.jira().site().delete(10_029);
        connect.site.clock.advance(ofHours(1));
        connect.jira().faults().add(Fault.status(503).on("search").after(1).always());

        assertThatThrownBy(() -> connect.sentBy(SteppedTask::lookBack))
                .isInstanceOf(Unavailable.class)
                .hasMessageContaining("503");
        connect.tasks.get(0).commit();
        assertThat(connect.log).hasSize(30);
    }

    @OnBothDeployments
    void aDeadTokenFailsTheTaskAndMovesNothing(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 30);
        Map<Map<String, String>, Map<String, Object>> before = Map.copyOf(connect.offsets);
        connect.jira().accounts().revoke();
        connect.site.clock.advance(ofHours(1));

        assertThatThrownBy(connect::poll).isInstanceOf(SignInFailure.class);
        assertThatThrownBy(() -> connect.sentBy(SteppedTask::lookBack)).isInstanceOf(SignInFailure.class);
        connect.tasks.get(0).commit();
        assertThat(connect.offsets).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({"CLOUD, 1", "CLOUD, 3", "DATA_CENTER, 3"})
    void aMassDisappearanceIsHeldUntilReleased(Deployment deployment, int tasks) {
        SteppedConnect connect = loaded(deployment, 400).start(tasks);
        connect.jira().truth().ids().subList(0, 101).forEach(connect.jira().site()::hide);

        assertThat(connect.run()).isEmpty();
        assertThat(connect.metric(MirrorMetrics.HELD_DELETIONS, "issues")).isEqualTo(101);
        assertThat(connect.events).anyMatch(event -> event.matches("deletions-held.*delete.release.until=2026.*"));
        assertThat(connect.set("delete.release.until", "2026-03-01")
                        .start(tasks)
                        .run())
                .isEmpty();

        assertThat(connect.set("delete.release.until", "2026-03-02")
                        .start(tasks)
                        .run())
                .hasSize(101);
        assertThat(connect.metric(MirrorMetrics.HELD_DELETIONS, "issues")).isZero();
    }

    @ParameterizedTest
    @CsvSource({"400, 100", "1100, 110"})
    void aHundredIssuesOrATenthAreNoMass(int issues, int deleted) {
        SteppedConnect connect = loaded(Deployment.CLOUD, issues, "issue.fields.exclude", "comments,worklog")
                .start(3);
        connect.jira().truth().ids().subList(0, deleted).forEach(connect.jira().site()::hide);

        assertThat(connect.run()).hasSize(deleted);
    }

    @OnBothDeployments
    void narrowingTheFilterIsNotHeld(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 300);

        assertThat(summary(connect.set("jira.projects", "to").start(2).run()))
                .hasSizeGreaterThan(200)
                .allMatch(record -> record.endsWith("filtered"));
        assertThat(connect.issueIds()).isEqualTo(connect.jira().truth().ids("project = \"TO\""));
    }

    @Test
    void aRelativeDateNeedsAnExplicitMode() {
        SteppedConnect connect = loaded(Deployment.CLOUD, 5, "jira.filter.id", "10000");
        connect.jira().site().saveFilter(10_000, "updated > -1d");

        assertThatThrownBy(() -> connect.runAfter(ofHours(1))).hasMessageContaining("delete.mode");
        assertThat(connect.log).allMatch(record -> record.value() != null);
    }

    @ParameterizedTest
    @ValueSource(strings = {"filter = 10000", "type = Bug AND savedFilter in (10000)"})
    void aSavedFilterInsideJqlNeedsAnExplicitModeToo(String jql) {
        assertThatThrownBy(() -> loaded(Deployment.CLOUD, 5, "jira.jql", jql)).hasMessageContaining("delete.mode");
    }

    @OnBothDeployments
    void aLongWaitForJiraDoesNotPutOffTheNextReconciliation(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 100);
        connect.site.clock.advance(ofHours(1));
        connect.jira()
                .faults()
                .add(Fault.throttled(1800)
                        .on(deployment == Deployment.CLOUD ? "bulkfetch" : "search")
                        .after(deployment == Deployment.CLOUD ? 0 : 1));
        connect.sentBy(SteppedTask::lookBack);
        connect.jira().site().delete(10_099);

        assertThat(summary(connect.runAfter(ofHours(1)))).containsExactly("delete 10099 gone");
    }
}
