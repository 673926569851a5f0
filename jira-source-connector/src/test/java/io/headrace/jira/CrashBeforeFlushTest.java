package io.headrace.jira;

import static io.headrace.jira.SteppedConnect.summary;
import static io.headrace.jira.Steps.catchUp;
import static io.headrace.jira.Steps.keys;
import static io.headrace.jira.Steps.rows;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.Site;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** An at-least-once worker dies when records are in their topics and their offsets are not yet stored. */
class CrashBeforeFlushTest {
    private static final String STREAMS =
            "issues, comments, worklogs, issue_changelogs, issue_components, domain.issues, board_issues, project_versions";
    private static final long VERSION = 10_014;
    private static final long COMPONENT = 10_000;
    private static final int MOST_FLUSHES = 3;

    enum Departure {
        DELETED,
        CLOSED,
        SECURED;

        void take(Site site, long id) {
            switch (this) {
                case DELETED -> site.delete(id);
                case CLOSED -> site.edit(id, issue -> issue.transition("Done"));
                case SECURED -> site.edit(id, issue -> issue.securityLevel(10_000));
            }
        }
    }

    static Stream<Arguments> departures() {
        return Stream.of(Departure.values())
                .flatMap(departure -> Stream.of(Setup.CLOUD_AT_LEAST_ONCE, Setup.DATA_CENTER_AT_LEAST_ONCE)
                        .map(setup -> Arguments.of(departure, setup)));
    }

    @ParameterizedTest
    @MethodSource("departures")
    void aNewIssueThatThenLeavesTakesItsRowsAlong(Departure departure, Setup setup) {
        SteppedConnect connect =
                setup.loaded(10, "streams", STREAMS, "jira.jql", "status != Done", "restricted.content", "withhold");
        List<String> before = rows(Steps.compacted(connect));
        connect.jira().site().skipIds(1_000_000);
        long id = createWithRows(connect);
        crashOnce(() -> connect.issueIds().contains(id), connect);

        departure.take(connect.jira().site(), id);
        catchUp(connect.start(2));

        assertThat(rows(Steps.compacted(connect))).containsExactlyInAnyOrderElementsOf(before);
    }

    @OnBothDeployments
    void aFirstLoadLeavesNothingBehind(Deployment deployment) {
        SteppedConnect connect = atLeastOnce(deployment);
        long id = createWithRows(connect);
        crashOnce(() -> connect.issueIds().contains(id) && versionName(connect) != null, connect);

        connect.jira().site().delete(id);
        connect.jira().catalogue().remove(Kind.VERSIONS, VERSION);
        catchUp(connect.start(2));

        assertThat(Steps.compacted(connect))
                .hasSameSizeAs(connect.jira().objects().rows("project_versions"))
                .allMatch(record -> record.topic().equals("jira.project_versions"));
    }

    @OnBothDeployments
    void newRowsOfAKnownIssueThatAreThenDeletedGetTombstones(Deployment deployment) {
        SteppedConnect connect = atLeastOnce(deployment);
        long id = connect.jira().site().create("ALPHA");
        catchUp(connect);
        long comment = connect.jira().site().addComment(id, "Soon gone");
        long worklog = connect.jira().site().addWorklog(id, 60);
        connect.edit(id, issue -> issue.components(COMPONENT));
        crashOnce(() -> !connect.compacted("comments").isEmpty(), connect);

        connect.edit(
                id, issue -> issue.deleteComment(comment).deleteWorklog(worklog).components());
        catchUp(connect.start(2));

        assertThat(List.of("comments", "worklogs", "issue_components"))
                .allSatisfy(stream -> assertThat(connect.compacted(stream)).isEmpty());
    }

    @OnBothDeployments
    void aNewCatalogueRowThatIsThenRemovedGetsATombstone(Deployment deployment) {
        SteppedConnect connect = atLeastOnce(deployment);
        catchUp(connect);
        Set<Object> before = keys("jira.project_versions", connect);
        long version = connect.jira().catalogue().add(Kind.VERSIONS, "Soon gone", 10_000);
        crashOnce(() -> keys("jira.project_versions", connect).size() > before.size(), connect);

        connect.jira().catalogue().remove(Kind.VERSIONS, version);
        catchUp(connect.start(2));

        assertThat(keys("jira.project_versions", connect)).isEqualTo(before);
    }

    @OnBothDeployments
    void aCatalogueRowThatIsRenamedBackIsSentAgain(Deployment deployment) {
        SteppedConnect connect = atLeastOnce(deployment);
        connect.jira().catalogue().rename(Kind.VERSIONS, VERSION, "A");
        catchUp(connect);
        connect.jira().catalogue().rename(Kind.VERSIONS, VERSION, "B");
        crashOnce(() -> "B".equals(versionName(connect)), connect);

        connect.jira().catalogue().rename(Kind.VERSIONS, VERSION, "A");

        assertThat(catchUp(connect.start(2))).hasSize(1);
        assertThat(versionName(connect)).isEqualTo("A");
    }

    @OnBothDeployments
    void aCatalogueRowThatIsPutBackIsSentAgain(Deployment deployment) {
        SteppedConnect connect = atLeastOnce(deployment);
        catchUp(connect);
        connect.jira().catalogue().remove(Kind.VERSIONS, VERSION);
        crashOnce(() -> versionName(connect) == null, connect);

        connect.jira().catalogue().restore(Kind.VERSIONS, VERSION);

        assertThat(catchUp(connect.start(2))).hasSize(1);
        assertThat(versionName(connect)).isNotNull();
    }

    @OnBothDeployments
    void anIssueThatComesBackIsSentAgainWithItsRows(Deployment deployment) {
        SteppedConnect connect = atLeastOnce(deployment);
        long id = createWithRows(connect);
        catchUp(connect);
        List<String> before = rows(Steps.compacted(connect));
        connect.jira().site().hide(id);
        connect.site.clock.advance(ofHours(1));
        crashOnce(() -> connect.issueIds().isEmpty(), connect);

        connect.jira().site().unhide(id);
        catchUp(connect.start(2));

        assertThat(rows(Steps.compacted(connect))).containsExactlyInAnyOrderElementsOf(before);
    }

    @OnBothDeployments
    void anEditThatIsUndoneIsSentAgain(Deployment deployment) {
        SteppedConnect connect = atLeastOnce(deployment);
        long id = connect.jira()
                .site()
                .create("ALPHA", issue -> issue.summary("A").components(COMPONENT));
        long comment = connect.jira().site().addComment(id, "A");
        catchUp(connect);
        connect.edit(id, issue -> issue.summary("B").editComment(comment, "B").components());
        crashOnce(() -> connect.compacted("issue_components").isEmpty(), connect);

        connect.edit(id, issue -> issue.summary("A").editComment(comment, "A").components(COMPONENT));
        catchUp(connect.start(2));

        assertThat(connect.issue(id).get("summary")).isEqualTo("A");
        assertThat(connect.compacted("comments").values())
                .map(row -> row.get("body"))
                .containsExactly("A");
        assertThat(connect.compacted("issue_components")).hasSize(1);
    }

    @OnBothDeployments
    void aCleanRestartSendsNoUnchangedCommentOrFileAgain(Deployment deployment) {
        SteppedConnect connect = atLeastOnce(deployment)
                .set("streams", "issues, comments, worklogs, attachment_contents", "payload.store", "file:///unused");
        long id = createWithRows(connect);
        connect.edit(id, issue -> IntStream.range(0, 250).forEach(number -> issue.addComment("Remark " + number)));
        long comment = connect.jira().site().addComment(id, "A draft");
        connect.edit(id, issue -> issue.attach("plan.bin", 1000));
        connect.edit(id, issue -> issue.summary("Complete"));
        catchUp(connect);
        catchUp(connect.start(2));
        connect.jira().counters().reset();

        connect.edit(id, issue -> issue.editComment(comment, "The final text"));

        assertThat(summary(catchUp(connect))).containsExactlyInAnyOrder("update " + id, "update " + comment);
        assertThat(connect.jira().counters().byEndpoint().keySet()).noneMatch(path -> path.contains("attachment"));
    }

    private static SteppedConnect atLeastOnce(Deployment deployment) {
        return SteppedConnect.on(
                JiraSimulator.builder(deployment), "streams", STREAMS, "exactly.once.support", "requested");
    }

    private static long createWithRows(SteppedConnect connect) {
        long id = connect.jira().site().create("ALPHA");
        connect.edit(id, issue -> {
            issue.summary("With a history").components(COMPONENT);
            issue.addComment("A remark");
            issue.addWorklog(60);
        });
        return id;
    }

    /** Flushes only as often as it takes for the topics to show a change, and then kills the worker. */
    private static void crashOnce(BooleanSupplier arrived, SteppedConnect connect) {
        connect.tasks.forEach(Steps::everyJob);
        for (int flush = 0; flush < MOST_FLUSHES && !arrived.getAsBoolean(); flush++) {
            connect.tasks.forEach(SteppedTask::commit);
            connect.tasks.forEach(SteppedTask::mirror);
        }
        assertThat(arrived.getAsBoolean()).as("the change is in the topics").isTrue();
        connect.crashBeforeFlush();
    }

    private static Object versionName(SteppedConnect connect) {
        return connect.compacted("project_versions").values().stream()
                .filter(row -> row.getInt64("id") == VERSION)
                .map(row -> row.get("name"))
                .findAny()
                .orElse(null);
    }
}
