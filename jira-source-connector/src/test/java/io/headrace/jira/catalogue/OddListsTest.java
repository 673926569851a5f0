package io.headrace.jira.catalogue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.ingest.IngestionRecord;
import io.headrace.jira.client.SiteClock;
import io.headrace.jira.metrics.JiraMetrics;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.Feature;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.Limit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class OddListsTest {
    private static final String NO_COLUMNS = "This board has no columns with a mapped status.";

    @ParameterizedTest
    @EnumSource
    void aBoardThatAlwaysFailsCostsOnlyItsOwnRows(Deployment deployment) {
        Rig rig = new Rig(deployment, "board_issues");
        rig.jira.catalogue().set(Kind.BOARDS, 1, "failure", NO_COLUMNS);

        assertThat(rig.start(1))
                .isNotEmpty()
                .noneMatch(record -> Rig.key(record).get(0).equals("1"));
        assertThat(rig.events("board_issues").get(0).details().get("reason")).contains("board 1", NO_COLUMNS);

        rig.jira.catalogue().set(Kind.BOARDS, 1, "failure", "");
        rig.round();
        rig.assertMirrors("board_issues");
    }

    @Test
    void aBoardOrProjectThatBeginsToFailChangesNoTopic() {
        Rig rig = new Rig(Deployment.CLOUD, "board*, project*, domain.board*, domain.sprints").started();
        rig.jira
                .catalogue()
                .list(Kind.BOARDS)
                .forEach(board -> rig.jira.catalogue().set(Kind.BOARDS, board.id(), "failure", NO_COLUMNS));
        rig.jira.catalogue().set(Kind.PROJECTS, 10_000, "failure", "Internal server error");

        assertThat(rig.round()).isEmpty();
        assertThat(rig.metric(JiraMetrics.SKIPPED_PARENTS, "project_versions")).isOne();
    }

    @Test
    void aStreamThatIsLoadedOnceTriesAFailingBoardAgainLessAndLessOften() {
        Rig rig = new Rig(Deployment.CLOUD, "board_issues")
                .set("mode", "initial")
                .set("delete.mode", "none")
                .set("personal.data", "drop");
        rig.jira.catalogue().set(Kind.BOARDS, 1, "failure", NO_COLUMNS);
        assertThat(rig.start(1)).isNotEmpty();
        assertThat(rig.events("board_issues").get(0).details().get("reason"))
                .contains("board 1")
                .doesNotContain(NO_COLUMNS);

        AtomicInteger rounds = new AtomicInteger();
        rig.jira.beforeRequest(request -> rounds.addAndGet(request.path().endsWith("/board") ? 1 : 0));
        IntStream.range(0, 12).forEach(round -> rig.round());
        assertThat(rounds).hasValueBetween(3, 7);

        rig.jira.catalogue().set(Kind.BOARDS, 1, "failure", "");
        rig.clock.advance(Duration.ofHours(6));
        rig.round();
        rig.assertMirrors("board_issues");
    }

    @Test
    void aNamedStreamThatBecomesForbiddenIsWaitedOutAcrossARestart() {
        Rig rig = new Rig(Deployment.CLOUD, "roles").started();
        rig.jira.accounts().admin(false);
        assertThat(rig.round()).isEmpty();
        assertThat(rig.start(1)).isEmpty();
        assertThat(rig.events("roles").get(0).details().get("reason")).contains("Administer Jira");

        rig.jira.accounts().admin(true);
        rig.jira.objects().change("roles");
        assertThat(rig.round()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 1000})
    void usersHiddenWithinAWindowCostNoOthers(int window) {
        Rig rig = new Rig(Deployment.CLOUD, "users");
        rig.jira.behaviour().limit(Limit.LIST_PAGE, window);
        var users = rig.jira.catalogue().list(Kind.USERS);
        List<Integer> hidden = List.of(2, 7, 8, 9, 10, 11, users.size() - 2);
        hidden.forEach(
                place -> rig.jira.catalogue().set(Kind.USERS, users.get(place).id(), "unlisted", true));

        assertThat(rig.start(1)).hasSize(users.size() - hidden.size());
    }

    @Test
    void aRoundGoesOnWhileTheSavedFilterCannotBeRead() {
        Rig rig = new Rig(Deployment.CLOUD, "groups")
                .set("jira.filter.id", "10000")
                .started();
        rig.jira.catalogue().set(Kind.FILTERS, 10_000, "hidden", true);
        rig.jira.objects().change("groups");

        assertThat(rig.round()).hasSize(1);
    }

    @Test
    void aPageThatTookJiraTooLongIsAskedForAgain() {
        Rig rig = new Rig(Deployment.CLOUD, "users");
        AtomicInteger asked = new AtomicInteger();
        rig.jira.beforeRequest(request -> rig.jira
                .catalogue()
                .set(Kind.USERS, 1, "slow", request.path().endsWith("users/search") && asked.incrementAndGet() == 1));

        rig.started().assertMirrors("users");
    }

    @ParameterizedTest
    @EnumSource
    void usersAreRefusedByNameWithoutThePermission(Deployment deployment) {
        Rig rig = new Rig(deployment, "users");
        rig.jira.behaviour().disable(Feature.BROWSE_USERS);

        assertThat(rig.validate()).singleElement().asString().contains("Browse users and groups");
    }

    @Test
    void optionsInAProjectsOwnContextArrive() {
        Rig rig = new Rig(Deployment.DATA_CENTER, "issue_custom_field_options");
        rig.jira
                .catalogue()
                .list(Kind.FIELDS)
                .forEach(field -> rig.jira.catalogue().set(Kind.FIELDS, field.id(), "projectContext", true));

        rig.started().assertMirrors("issue_custom_field_options");
    }

    @ParameterizedTest
    @CsvSource({"CLOUD,pseudonymize", "DATA_CENTER,pseudonymize", "DATA_CENTER,keep"})
    void actorsAndAuthorsJoinUsers(Deployment deployment, String mode) {
        Rig rig = new Rig(deployment, "users, *role_actors, audit").set("personal.data", mode);
        if (!mode.equals("keep")) {
            rig.set("personal.data.key", "0123456789abcdef");
        }
        rig.start(1);
        List<String> users =
                rig.topic("users").keySet().stream().map(key -> key.get(0)).toList();

        Map.of("project_role_actors", "userId", "role_actors", "userId", "audit", "authorId")
                .forEach((stream, column) -> assertThat(rig.topic(stream).values().stream()
                                .map(row -> row.getString(column))
                                .filter(Objects::nonNull))
                        .as(stream)
                        .isNotEmpty()
                        .isSubsetOf(users));
    }

    @ParameterizedTest
    @EnumSource
    void aLongAuditLogIsSentAsItIsReadAndResumes(Deployment deployment) {
        Rig rig = new Rig(deployment, "audit")
                .set(
                        "stream.audit.start",
                        SiteClock.START.minus(Duration.ofDays(8)).toString());
        List<String> summaries =
                IntStream.range(0, 7000).mapToObj(Integer::toString).toList();
        summaries.forEach(minute -> rig.jira
                .catalogue()
                .add(
                        Kind.AUDIT,
                        minute,
                        0,
                        "at",
                        SiteClock.START.minus(Duration.ofMinutes(7000 - Long.parseLong(minute)))));
        AtomicInteger sentBeforeTheLastRequest = new AtomicInteger();
        rig.jira.beforeRequest(
                request -> sentBeforeTheLastRequest.set(rig.sent().size()));

        rig.crashAfter(3);
        assertThatThrownBy(() -> rig.start(1)).isInstanceOf(Rig.Crash.class);
        List<IngestionRecord> sent = new ArrayList<>(rig.sent());
        assertThat(sent).isNotEmpty();
        sent.addAll(rig.start(1));

        assertThat(sent.stream()
                        .map(record -> ((Struct) record.value()).getString("summary"))
                        .toList())
                .isEqualTo(summaries);
        assertThat(sentBeforeTheLastRequest).hasPositiveValue();
    }
}
