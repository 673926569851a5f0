package io.headrace.jira;

import static io.headrace.jira.Steps.catchUp;
import static io.headrace.jira.Steps.catchUpAfter;
import static io.headrace.jira.Steps.rows;
import static io.headrace.jira.Steps.tombstones;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.mirror.MirrorMetrics;
import io.headrace.simulator.jira.Feature;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.People;
import io.headrace.simulator.jira.Site;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Privacy wins over the settings and the guard that would otherwise keep a row in its topic. */
class TighterPrivacyTest {
    private static final String SECRET = "confidential";
    private static final long LEVEL = 10_000;
    private static final String WITH_PEOPLE = "issues, comments, worklogs, issue_changelogs, watchers, *users,"
            + " *role_actors, audi*, domain.issues, domain.accounts";
    private static final String WITH_SECRETS = "issues, comments, worklogs, issue_changelogs, epics, domain.issue*";

    static Stream<Arguments> settingsThatKeepRows() {
        return Setup.withEach(List.of("track.updates", "false"), List.of("delete.mode", "none"));
    }

    static Stream<Arguments> stricterModes() {
        return Setup.withEach("pseudonymize", "drop");
    }

    @ParameterizedTest
    @MethodSource("settingsThatKeepRows")
    void eachStricterModeReplacesTheRowsOfTheLast(List<String> setting, Setup setup) {
        SteppedConnect connect = withPeople(setup, 20, setting.get(0), setting.get(1));

        tighten("pseudonymize", setup, connect);
        assertThat(rowsWith(People.MARK, connect)).isEmpty();
        assertThat(connect.compacted("users")).isNotEmpty();

        tighten("drop", setup, connect);
        assertThat(connect.compacted("users")).isEmpty();
        assertThat(connect.compacted("issues").values()).hasSize(20).allMatch(issue -> issue.get("summary") == null);
        assertThat(rows(catchUp(connect.start(2)))).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("settingsThatKeepRows")
    void turningOnWithholdRemovesRestrictedContent(List<String> setting, Setup setup) {
        SteppedConnect connect = setup.on(setup.site(0), "streams", WITH_SECRETS, setting.get(0), setting.get(1));
        createSecrets(connect).run();
        catchUp(connect);
        assertThat(rowsWith(SECRET, connect)).isNotEmpty();

        catchUp(setup.start(connect.set("restricted.content", "withhold")));

        assertOnlyTheOpenIssueIsLeft(connect);
    }

    @ParameterizedTest
    @MethodSource("settingsThatKeepRows")
    void contentThatIsSecuredLaterIsRemoved(List<String> setting, Setup setup) {
        SteppedConnect connect = setup.on(setup.site(0), "streams", WITH_SECRETS, "restricted.content", "withhold")
                .set(setting.get(0), setting.get(1));
        Runnable secure = createSecrets(connect);
        catchUp(connect);
        assertThat(rowsWith(SECRET, connect)).isNotEmpty();

        secure.run();
        catchUp(connect);

        assertOnlyTheOpenIssueIsLeft(connect);
    }

    @InEverySetup
    void withholdLeavesOrdinaryEditsAndDeletionsToTheirSettings(Setup setup) {
        SteppedConnect connect = setup.loaded(
                5, "streams", "issues, project_versions", "restricted.content", "withhold", "track.updates", "false");
        connect.edit(10_002, issue -> issue.summary("Edited"));
        connect.jira().site().delete(10_003);
        connect.jira().objects().change("project_versions");

        assertThat(rows(catchUpAfter(ofHours(1), connect))).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("stricterModes")
    void rowsOfAListThatIsNowRefusedAreRemoved(String mode, Setup setup) {
        SteppedConnect connect = withPeople(setup, 5, "streams", "issues, *users, *role_actors, domain.accounts");
        IntStream.range(0, 120).forEach(user -> connect.jira().catalogue().add(Kind.USERS, "Newcomer " + user, 0));
        catchUp(connect);
        connect.jira().accounts().admin(false);
        connect.jira().behaviour().disable(Feature.BROWSE_USERS);
        assertThat(rows(tombstones(catchUp(connect)))).isEmpty();

        tighten(mode, setup, connect);

        assertThat(rowsWith(People.MARK, connect)).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("stricterModes")
    void rowsThatTheDeleteModeKeptAreRemoved(String mode, Setup setup) {
        SteppedConnect connect = withPeople(setup, 20, "delete.mode", "none", "jira.jql", "summary !~ leaving");
        connect.jira().site().delete(10_002);
        connect.jira().site().hide(10_003);
        connect.edit(10_005, issue -> issue.summary("leaving"));
        connect.jira().objects().delete("users");
        assertThat(rows(tombstones(catchUpAfter(ofHours(1), connect)))).isEmpty();

        tighten(mode, setup, connect);

        assertThat(rowsWith(People.MARK, connect)).isEmpty();
        assertThat(connect.issueIds()).hasSize(17);
    }

    @InEverySetup
    void anIssueThatLeftTheFilterAndWasKeptIsRemoved(Setup setup) {
        SteppedConnect connect = withPeople(setup, 5, "delete.mode", "gone", "jira.jql", "summary !~ leaving");
        connect.edit(10_002, issue -> issue.summary("leaving"));
        catchUpAfter(ofHours(1), connect);

        tighten("drop", setup, connect);

        assertThat(rowsWith(People.MARK, connect)).isEmpty();
    }

    @InEverySetup
    void heldRowsAreRemoved(Setup setup) {
        SteppedConnect connect = withPeople(setup, 130, "streams", "issues, comments");
        LongStream.range(10_000, 10_120).forEach(connect.jira().site()::hide);
        assertThat(rows(tombstones(catchUpAfter(ofHours(1), connect)))).isEmpty();

        tighten("drop", setup, connect);

        assertThat(rowsWith(People.MARK, connect)).isEmpty();
        assertThat(connect.metric(MirrorMetrics.HELD_DELETIONS, "issues")).isZero();
    }

    @InEverySetup
    void looserPrivacyRemovesNothing(Setup setup) {
        SteppedConnect connect = setup.loaded(5, "personal.data", "drop", "delete.mode", "none");
        connect.jira().site().hide(10_003);

        assertThat(catchUp(setup.start(connect.set("personal.data", "keep"))))
                .hasSize(4)
                .allMatch(record -> record.value() != null);
    }

    @InEverySetup
    void aMassOfEpicsThatAreSecuredIsNotHeld(Setup setup) {
        List<String> streams = List.of("issues", "epics", "board_issues");
        SteppedConnect connect =
                setup.on(setup.site(0), "streams", String.join(",", streams), "restricted.content", "withhold");
        Site site = connect.jira().site();
        site.create("ALPHA", issue -> issue.type("Epic"));
        List<Long> epics = Stream.generate(
                        () -> site.create("ALPHA", issue -> issue.type("Epic").summary(SECRET)))
                .limit(120)
                .toList();
        catchUp(connect);
        assertThat(connect.compacted("epics")).hasSize(121);

        epics.forEach(id -> site.edit(id, issue -> issue.securityLevel(LEVEL)));
        catchUp(connect);

        assertThat(streams).allSatisfy(stream -> {
            assertThat(connect.compacted(stream).keySet()).as(stream).hasSize(1);
            assertThat(connect.metric(MirrorMetrics.HELD_DELETIONS, stream)).isZero();
        });
    }

    private static SteppedConnect withPeople(Setup setup, int issues, String... settings) {
        SteppedConnect connect = setup.on(setup.site(issues).markedPeople(), "streams", WITH_PEOPLE)
                .set(settings);
        catchUp(connect);
        assertThat(rowsWith(People.MARK, connect)).isNotEmpty();
        return connect;
    }

    private static void tighten(String mode, Setup setup, SteppedConnect connect) {
        connect.set("personal.data", mode, "personal.data.key", mode.equals("drop") ? "" : "a-key-for-pseudonyms");
        catchUp(setup.start(connect));
    }

    /** Creates an epic, a comment and a worklog that all can see, and gives the step that restricts them. */
    private static Runnable createSecrets(SteppedConnect connect) {
        Site site = connect.jira().site();
        long open = site.create("ALPHA", issue -> issue.addComment("A reply"));
        long comment = site.addComment(open, SECRET);
        long worklog = site.addWorklog(open, 60);
        site.edit(open, issue -> issue.describeWorklog(worklog, SECRET));
        long epic = site.create("ALPHA", issue -> issue.type("Epic").addComment(SECRET));
        site.edit(epic, issue -> issue.summary(SECRET));
        return () -> {
            site.edit(epic, issue -> issue.securityLevel(LEVEL));
            site.edit(
                    open,
                    issue -> issue.restrictComment(comment, "role:Developers")
                            .restrictWorklog(worklog, "role:Developers"));
        };
    }

    private static void assertOnlyTheOpenIssueIsLeft(SteppedConnect connect) {
        assertThat(rowsWith(SECRET, connect)).isEmpty();
        assertThat(connect.issueIds()).hasSize(1);
        assertThat(connect.compacted("comments").values())
                .map(row -> row.get("body"))
                .containsExactly("A reply");
    }

    private static List<String> rowsWith(String text, SteppedConnect connect) {
        return rows(Steps.compacted(connect).stream()
                .filter(record -> (record.key() + " " + record.value()).contains(text))
                .toList());
    }
}
