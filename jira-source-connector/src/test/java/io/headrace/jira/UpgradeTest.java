package io.headrace.jira;

import static io.headrace.jira.ReleasedState.FIRST_VANISHED_VERSION;
import static io.headrace.jira.ReleasedState.VANISHED;
import static io.headrace.jira.SteppedConnect.summary;
import static io.headrace.jira.Steps.catchUp;
import static io.headrace.jira.Steps.catchUpAfter;
import static io.headrace.jira.Steps.inStream;
import static io.headrace.jira.Steps.rows;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.IngestionRecord;
import io.headrace.mirror.MirrorMetrics;
import io.headrace.simulator.jira.IssueTruth;
import io.headrace.simulator.jira.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Starts today's code on the offsets that release 0.1.0 stored. */
class UpgradeTest {
    /** Its key has changed since, so its rows are replaced. */
    private static final String REKEYED = "jira.domain.issue_changelogs";

    /** Wildcards select these now. */
    private static final Set<String> ADDED = Set.of(
            "jira.group_members",
            "jira.issue_approvals",
            "jira.issue_field_periods",
            "jira.issue_field_values",
            "jira.issue_slas",
            "jira.issue_sprint_periods",
            "jira.organizations",
            "jira.request_types",
            "jira.service_desks",
            "jira.issue_labels");

    /** These have gained columns since, so each of their rows is sent again. */
    private static final Set<String> RESHAPED = Set.of("jira.issues", "jira.sprints", "jira.domain.sprints");

    /** On Data Center, a role's actor had the user name where it now has the key. */
    private static boolean gainedUserKey(IngestionRecord record, SteppedConnect connect) {
        return !connect.site.client().site().isCloud()
                && record.topic().endsWith("role_actors")
                && record.value() instanceof Struct actor
                && actor.get("userId") != null;
    }

    /** On Data Center, a change had no field id. */
    private static boolean gainedFieldId(String topic, SteppedConnect connect) {
        return !connect.site.client().site().isCloud() && topic.equals("jira.issue_changelogs");
    }

    static Stream<Arguments> finished() {
        return Setup.withEach(ReleasedState.LOADED, ReleasedState.INITIAL, ReleasedState.SPLIT_PAGE);
    }

    static Stream<Arguments> loads() {
        return Setup.withEach(ReleasedState.LOADED, ReleasedState.INITIAL);
    }

    static Stream<Arguments> interrupted() {
        return Setup.withEach(
                ReleasedState.MID_LOAD,
                ReleasedState.MID_RESEND,
                ReleasedState.MID_REWIND,
                ReleasedState.MID_NARROWING);
    }

    @ParameterizedTest
    @MethodSource("finished")
    void nothingUnchangedIsSent(ReleasedState state, Setup setup) {
        SteppedConnect connect = upgraded(state, setup);

        List<IngestionRecord> sent = catchUp(connect);
        assertThat(unlessReshaped(sent))
                .allMatch(record -> record.topic().equals(REKEYED)
                        || ADDED.contains(record.topic())
                        || gainedFieldId(record.topic(), connect)
                        || gainedUserKey(record, connect));
        assertThat(inStream("issues", sent))
                .map(SteppedConnect::id)
                .containsExactlyInAnyOrderElementsOf(connect.jira().truth().ids());
        // The rolling re-read compares every row with its stored hash.
        assertThat(rows(catchUpAfter(ofDays(8), connect))).isEmpty();
        assertThat(rows(catchUp(connect.start(2)))).isEmpty();
    }

    @InEverySetup
    void pseudonymizedRowsAreReplacedOnceAndKeepTheirKeys(Setup setup) {
        SteppedConnect connect = setup.start(
                ReleasedState.PSEUDONYMIZED.restore(setup.deployment).set("track.updates", "false"));

        List<IngestionRecord> sent = catchUp(connect);

        for (String stream : List.of("issues", "comments", "issue_changelogs", "users")) {
            assertThat(Steps.keys("jira." + stream, connect))
                    .as(stream)
                    .hasSameSizeAs(connect.jira().objects().rows(stream));
        }
        assertThat(Steps.tombstones(sent)).allMatch(record -> record.topic().equals(REKEYED));
        assertThat(rows(catchUpAfter(ofDays(8), connect))).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("interrupted")
    void interruptedWorkResumesWithExactlyTheRest(ReleasedState state, Setup setup) {
        SteppedConnect connect = upgraded(state, setup);
        Set<String> owed = new HashSet<>(state.recording(setup.deployment).owed());
        if (connect.settings.get("streams").startsWith("issues")) {
            connect.jira().truth().ids().forEach(id -> owed.add("jira.issues Struct{id=" + id + "}"));
        }
        if (connect.settings.get("streams").contains("issue_changelogs")
                && gainedFieldId("jira.issue_changelogs", connect)) {
            connect.jira()
                    .truth()
                    .issues()
                    .forEach(issue -> IntStream.range(
                                    0,
                                    issue.histories().stream()
                                            .mapToInt(entry -> entry.changes().size())
                                            .sum())
                            .forEach(ordinal -> owed.add("jira.issue_changelogs Struct{issueId=" + issue.id()
                                    + ",ordinal=" + ordinal + "}")));
        }

        assertThat(rows(catchUp(connect))).isNotEmpty().containsExactlyInAnyOrderElementsOf(owed);
    }

    @InEverySetup
    void deletionsMadeMeanwhileArrive(Setup setup) {
        SteppedConnect connect = upgraded(ReleasedState.LOADED, setup);
        IssueTruth issue = connect.jira().truth().issues().stream()
                .filter(one -> one.subtasks().isEmpty() && !one.comments().isEmpty())
                .filter(one -> !one.worklogs().isEmpty() && !one.histories().isEmpty())
                .findFirst()
                .orElseThrow();
        connect.jira().site().delete(issue.id());
        connect.jira().catalogue().remove(Kind.VERSIONS, 10_014);

        List<IngestionRecord> tombstones = Steps.tombstones(catchUp(connect));

        assertThat(summary(inStream("issues", tombstones))).containsExactly("delete " + issue.id() + " gone");
        assertThat(inStream("domain.issues", tombstones)).hasSize(1);
        assertThat(inStream("comments", tombstones)).hasSameSizeAs(issue.comments());
        assertThat(inStream("worklogs", tombstones)).hasSameSizeAs(issue.worklogs());
        assertThat(inStream("issue_changelogs", tombstones))
                .hasSize(issue.histories().stream()
                        .mapToInt(history -> history.changes().size())
                        .sum());
        assertThat(summary(inStream("project_versions", tombstones))).containsExactly("delete 10014 gone");
    }

    @InEverySetup
    void anIssueOfASplitPageKeepsItsRows(Setup setup) {
        SteppedConnect connect = upgraded(ReleasedState.SPLIT_PAGE, setup);
        int labels = connect.jira().truth().issue(10_002).labels().size();
        connect.jira().site().delete(10_002);

        assertThat(unlessReshaped(catchUp(connect))).hasSize(labels + 1).allMatch(record -> record.value() == null);
    }

    @InEverySetup
    void holdsStayHeldUntilReleased(Setup setup) {
        SteppedConnect connect = upgraded(ReleasedState.HELD, setup);
        // The versions that stay away are too few for a new hold.
        int returned = 60;
        LongStream.range(0, returned)
                .forEach(number -> connect.jira().catalogue().restore(Kind.VERSIONS, FIRST_VANISHED_VERSION + number));

        assertThat(rows(unlessReshaped(catchUp(connect)))).isEmpty();
        assertThat(connect.metric(MirrorMetrics.HELD_DELETIONS, "issues")).isEqualTo(VANISHED);
        assertThat(connect.metric(MirrorMetrics.HELD_DELETIONS, "project_versions"))
                .isEqualTo(VANISHED - returned);

        List<IngestionRecord> released = catchUp(setup.start(connect.set("delete.release.until", "2026-03-10")));
        assertThat(released).allMatch(record -> record.value() == null);
        assertThat(inStream("issues", released)).hasSize(VANISHED);
        assertThat(inStream("project_versions", released)).hasSize(VANISHED - returned);
    }

    @InEverySetup
    void anInitialLoadIsMadeAgainOnlyForTheReshapedStream(Setup setup) {
        SteppedConnect connect = upgraded(ReleasedState.INITIAL, setup);
        connect.jira().site().create("ALPHA");
        connect.jira().objects().change("project_versions");
        connect.jira().objects().change("audit");

        List<IngestionRecord> sent = catchUpAfter(ofHours(2), connect);
        assertThat(rows(unlessReshaped(sent))).isEmpty();
        assertThat(sent)
                .map(SteppedConnect::id)
                .containsExactlyInAnyOrderElementsOf(connect.jira().truth().ids());
        connect.jira().site().create("ALPHA");
        assertThat(rows(catchUp(connect.start(2)))).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("loads")
    void aPrefixThatIsChangedLaterGetsEveryRow(ReleasedState state, Setup setup) {
        SteppedConnect connect = upgraded(state, setup);
        catchUp(connect);

        catchUp(setup.start(connect.set("topic.prefix", "moved")));

        for (String stream : List.of("issues", "comments", "project_versions", "audit")) {
            assertThat(Steps.keys("moved." + stream, connect))
                    .as(stream)
                    .hasSameSizeAs(connect.jira().objects().rows(stream));
        }
    }

    /** Tombstones stay, since a new shape causes none. */
    private static List<IngestionRecord> unlessReshaped(List<IngestionRecord> records) {
        return records.stream()
                .filter(record -> record.value() == null || !RESHAPED.contains(record.topic()))
                .toList();
    }

    private static SteppedConnect upgraded(ReleasedState state, Setup setup) {
        return setup.start(state.restore(setup.deployment));
    }
}
