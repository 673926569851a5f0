package io.headrace.jira;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.IngestionRecord;
import io.headrace.simulator.jira.Accounts;
import io.headrace.simulator.jira.CodeLinks;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.Fault;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.People;
import io.headrace.simulator.jira.Quirk;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinksToCodeTest {
    private static final String LINKED = "remote_links,domain.issue_commits,domain.issue_repo_commits";
    private static final String WITH_PANEL = LINKED + ",development_commits";
    private static final String REPO = "https://git.example.com/shop/cart";
    private static final String FIRST = "a1".repeat(20);
    private static final String SECOND = "b2".repeat(20);
    private static final long ISSUE = 10_000;

    private SteppedConnect connect;
    private CodeLinks code;

    static Stream<Arguments> eitherWay() {
        return Setup.withEach(true, false);
    }

    @ParameterizedTest
    @MethodSource("eitherWay")
    void linksAndTheirCommitsAreMirrored(boolean loggedAsLinks, Setup setup) {
        use(setup.loaded(3, "streams", LINKED));
        connect.jira().behaviour().set(Quirk.REMOTE_LINKS_ARE_LOGGED_AS_LINKS, loggedAsLinks);
        long first = code.link(ISSUE, REPO + "/-/commit/" + FIRST, "Fix");
        long again = code.link(ISSUE, REPO + "/pull/7/commits/" + FIRST, "The same fix");
        code.link(ISSUE, "https://wiki.example.com/page", "Notes");
        Steps.catchUp(connect);

        assertThat(column("remote_links", "title")).containsExactlyInAnyOrder("Fix", "The same fix", "Notes");
        assertThat(column("domain.issue_commits", "issue_id")).containsExactly("jira:JiraIssue:1:10000");
        assertThat(column("domain.issue_repo_commits", "repo_url")).containsExactly(REPO);

        code.unlink(ISSUE, first);
        assertThat(Steps.catchUp(connect)).map(IngestionRecord::topic).containsOnly("jira.remote_links");
        code.unlink(ISSUE, again);
        Steps.catchUp(connect);
        assertThat(column("domain.issue_commits", "commit_sha")).isEmpty();
        assertThat(column("domain.issue_repo_commits", "commit_sha")).isEmpty();

        connect.jira().site().delete(ISSUE);
        Steps.catchUpAfter(ofDays(1), connect);
        assertThat(connect.compacted("remote_links")).isEmpty();
    }

    @OnBothDeployments
    void onlyIssuesThatShowASignAreAskedAbout(Deployment deployment) {
        site(deployment, WITH_PANEL);
        code.link(ISSUE, REPO + "/commit/" + FIRST, "Fix");
        code.commit(ISSUE + 1, "GitHub", REPO, SECOND, "Mend it", 3);
        connect.site.clock.advance(ofMinutes(30));
        connect.run();

        assertThat(column("domain.issue_commits", "commit_sha")).containsExactlyInAnyOrder(FIRST, SECOND);
        assertThat(connect.jira().counters().byEndpoint())
                .containsEntry("issue/{id}/remotelink", 1L)
                .containsEntry("dev-status/issue/summary", 1L)
                .containsEntry("dev-status/issue/detail", 1L);
    }

    @Test
    void aLinkInThePartOfAHistoryThatIsNotEmbeddedIsFound() {
        site(Deployment.CLOUD, LINKED);
        code.link(ISSUE, REPO, "Old");
        IntStream.range(0, 45).forEach(n -> connect.edit(ISSUE, issue -> issue.summary("Edit " + n)));
        connect.run();

        assertThat(column("remote_links", "title")).containsExactly("Old");
    }

    @Test
    void noWildcardTouchesAPrivateApi() {
        site(Deployment.CLOUD, "*,domain.*");
        code.commit(ISSUE, "GitHub", REPO, FIRST, "Mend it", 3);
        Steps.catchUp(connect);

        assertThat(connect.jira().counters().byEndpoint().keySet())
                .isNotEmpty()
                .noneMatch(name -> name.matches("(dev-status|greenhopper).*"));
    }

    @ParameterizedTest
    @MethodSource("eitherWay")
    void aNewCommitArrivesWhetherOrNotItMovesTheIssue(boolean moves, Setup setup) {
        use(setup.on(setup.site(2), "streams", WITH_PANEL));
        connect.jira().behaviour().set(Quirk.COMMITS_MOVE_UPDATED, moves);
        code.commit(ISSUE, "GitHub", REPO, FIRST, "Start", 3);
        Steps.catchUp(connect);
        code.commit(ISSUE, "stash", REPO + ".git", SECOND, "Finish", 3);
        Steps.catchUpAfter(moves ? Duration.ZERO : ofDays(7), connect);

        assertThat(column("development_commits", "message")).containsExactlyInAnyOrder("Start", "Finish");
        assertThat(column("domain.issue_repo_commits", "repo_url")).containsExactly(REPO, REPO);
        assertThat(Steps.catchUpAfter(ofDays(8), connect)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {403, 404, 500})
    void aFailureCostsNoRowThatWasSent(int status) {
        site(Deployment.CLOUD, "issues," + WITH_PANEL);
        code.link(ISSUE, REPO + "/commit/" + FIRST, "Fix");
        code.commit(ISSUE, "GitHub", REPO, SECOND, "Mend it", 3);
        Steps.catchUp(connect);
        connect.jira()
                .faults()
                .add(Fault.status(status).on("remotelink").always())
                .add(Fault.status(status).on("dev-status").always());
        connect.edit(ISSUE, issue -> issue.summary("Edited"));

        assertThat(connect.poll()).map(IngestionRecord::topic).containsExactly("jira.issues");
        assertThat(connect.issue(ISSUE).getArray("warnings"))
                .containsExactly("remote_links:incomplete", "development:incomplete");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whereThePanelRefusesAScopedTokenAnEventSaysSoAndLinksStillFlow(boolean refuses) {
        use(SteppedConnect.on(
                JiraSimulator.cloud().issues(1), "streams", WITH_PANEL, "jira.api.token", Accounts.SCOPED_TOKEN));
        connect.jira().behaviour().set(Quirk.PRIVATE_APIS_REFUSE_OAUTH, refuses);
        code.link(ISSUE, REPO + "/commit/" + FIRST, "Fix");
        code.commit(ISSUE, "GitHub", REPO, SECOND, "Mend it", 3);
        connect.run();

        assertThat(column("domain.issue_commits", "commit_sha")).contains(FIRST).hasSize(refuses ? 1 : 2);
        assertThat(connect.events.toString().contains("may refuse OAuth")).isEqualTo(refuses);
    }

    @Test
    void aProviderThatFailsCostsOnlyItsOwnCommits() {
        site(Deployment.DATA_CENTER, WITH_PANEL);
        code.commit(ISSUE, CodeLinks.UNREACHABLE, REPO, FIRST, "Lost", 3);
        code.commit(ISSUE, "stash", REPO, SECOND, "Found", 3);
        connect.run();

        assertThat(column("domain.issue_commits", "commit_sha")).containsExactly(SECOND);
        assertThat(connect.events).anyMatch(event -> event.contains("could not reach a provider"));
    }

    @ParameterizedTest
    @CsvSource({"keep,nested", "pseudonymize,flat", "drop,flat"})
    void credentialsGoInEveryModeAndPeopleUnlessTheyAreKept(String mode, String layout) {
        use(SteppedConnect.on(
                JiraSimulator.cloud().issues(1).markedPeople(),
                "streams",
                WITH_PANEL,
                "record.layout",
                layout,
                "personal.data",
                mode,
                "personal.data.key",
                "a-key-for-pseudonyms"));
        String personal = "https://ci:hunter2@git.example.com/users/asmith/repos/cart";
        String address = personal + "/commits/" + FIRST + "?private_token=hunter2&by=asmith%40example.com";
        code.link(ISSUE, address, address);
        code.commit(ISSUE, "stash", personal, SECOND, "Thanks to asmith@example.com", 3);
        Steps.catchUp(connect);

        String written = connect.everythingWritten("").toString();
        assertThat(written).contains(FIRST, SECOND).doesNotContain("hunter2");
        assertThat(List.of(written.contains("asmith"), written.contains(People.MARK)))
                .containsOnly(mode.equals("keep"));
    }

    private void site(Deployment deployment, String streams) {
        use(SteppedConnect.on(JiraSimulator.builder(deployment).issues(5), "streams", streams));
    }

    private void use(SteppedConnect started) {
        connect = started;
        code = new CodeLinks(started.jira());
    }

    private List<Object> column(String stream, String name) {
        return connect.compacted(stream).values().stream()
                .map(row -> row.get(name))
                .toList();
    }
}
