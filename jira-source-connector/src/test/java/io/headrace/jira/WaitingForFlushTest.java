package io.headrace.jira;

import static io.headrace.jira.Steps.catchUp;
import static io.headrace.jira.Steps.inStream;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.IngestionRecord;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Which records wait for an offset flush: only those that a crash could otherwise leave behind. */
class WaitingForFlushTest {
    private static final long ISSUE = 10_000;
    private static final long VERSION = 10_014;

    enum Change {
        NEW_ISSUE("issues", jira -> jira.site().create("ALPHA")),
        NEW_COMMENT("comments", jira -> jira.site().addComment(ISSUE, "Another")),
        NEW_VERSION("project_versions", jira -> jira.catalogue().add(Kind.VERSIONS, "2.0", 10_000)),
        RENAMED_VERSION("project_versions", jira -> jira.catalogue().rename(Kind.VERSIONS, VERSION, "2.0")),
        DELETED_ISSUE("issues", jira -> jira.site().delete(ISSUE)),
        DELETED_COMMENT("comments", jira -> jira.site().edit(ISSUE, issue -> issue.deleteComment(comment(jira)))),
        DELETED_VERSION("project_versions", jira -> jira.catalogue().remove(Kind.VERSIONS, VERSION)),
        EDITED_ISSUE("issues", jira -> jira.site().edit(ISSUE, issue -> issue.summary("Edited"))),
        EDITED_COMMENT(
                "comments", jira -> jira.site().edit(ISSUE, issue -> issue.editComment(comment(jira), "Edited")));

        private final String stream;

        @SuppressWarnings("ImmutableEnumChecker") // None of them has state.
        private final Consumer<JiraSimulator> edit;

        Change(String stream, Consumer<JiraSimulator> edit) {
            this.stream = stream;
            this.edit = edit;
        }

        private static long comment(JiraSimulator jira) {
            return jira.truth().issue(ISSUE).comments().get(0).id();
        }
    }

    @ParameterizedTest
    @EnumSource(names = "EDITED_.*", mode = EnumSource.Mode.MATCH_NONE)
    void aRecordThatCouldBeLeftBehindWaitsForOneFlush(Change change) {
        for (Setup setup : List.of(Setup.CLOUD_AT_LEAST_ONCE, Setup.DATA_CENTER_AT_LEAST_ONCE)) {
            SteppedConnect connect = loaded(setup);

            assertThat(sentAtOnce(change, connect)).isEmpty();
            assertThat(inStream(change.stream, connect.worker.sentBy(() -> {
                        connect.tasks.forEach(SteppedTask::mirror);
                        connect.tasks.forEach(SteppedTask::commit);
                        connect.tasks.forEach(SteppedTask::mirror);
                    })))
                    .hasSize(1);
        }
    }

    @ParameterizedTest
    @EnumSource(names = "EDITED_.*", mode = EnumSource.Mode.MATCH_ALL)
    void anEditOfAKnownRowDoesNotWait(Change change) {
        assertThat(sentAtOnce(change, loaded(Setup.CLOUD_AT_LEAST_ONCE))).hasSize(1);

        SteppedConnect restarted = loaded(Setup.DATA_CENTER_AT_LEAST_ONCE).start(2);
        assertThat(sentAtOnce(change, restarted)).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource(names = "DELETED_.*", mode = EnumSource.Mode.MATCH_NONE)
    void nothingWaitsInAStreamWithoutTombstones(Change change) {
        assertThat(sentAtOnce(change, loaded(Setup.CLOUD_AT_LEAST_ONCE, "delete.mode", "none")))
                .hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void nothingWaitsOnAnExactlyOnceWorker(Change change) {
        assertThat(sentAtOnce(change, loaded(Setup.DATA_CENTER_EXACTLY_ONCE))).hasSize(1);
    }

    private static SteppedConnect loaded(Setup setup, String... settings) {
        SteppedConnect connect = setup.on(setup.site(0), "streams", "issues, comments, project_versions")
                .set(settings);
        connect.jira().site().create("ALPHA", issue -> issue.addComment("A remark"));
        catchUp(connect);
        return connect;
    }

    /** The records of the change's stream that one turn of every job gives to Kafka. */
    private static List<IngestionRecord> sentAtOnce(Change change, SteppedConnect connect) {
        connect.site.clock.advance(ofHours(1));
        change.edit.accept(connect.jira());
        return inStream(change.stream, connect.worker.sentBy(() -> {
            connect.tasks.forEach(Steps::everyJob);
            connect.tasks.forEach(task -> task.task().deliver());
        }));
    }
}
