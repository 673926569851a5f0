package io.headrace.jira.catalogue;

import static io.headrace.simulator.jira.Deployment.CLOUD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.jira.client.SignInFailure;
import io.headrace.jira.client.SiteClock;
import io.headrace.jira.client.Unavailable;
import io.headrace.jira.metrics.JiraMetrics;
import io.headrace.jira.stream.Removal;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.Fault;
import io.headrace.simulator.jira.Feature;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.Limit;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CatalogueTombstoneTest {
    @Test
    void aScanThatIsThrottledForGoodOnItsSecondPageRemovesNothing() throws Exception {
        Rig rig = new Rig(CLOUD, "users");
        rig.jira.behaviour().limit(Limit.LIST_PAGE, 8);
        rig.start(1);
        rig.jira
                .faults()
                .add(Fault.throttledWithoutRetryAfter()
                        .on("users/search")
                        .after(1)
                        .always());

        assertThatThrownBy(rig::round).isInstanceOf(Unavailable.class);
        assertThat(rig.cluster.results).isEmpty();
    }

    @Test
    void aScanThatIsRefusedHalfwayRemovesNothing() throws Exception {
        Rig rig = new Rig(CLOUD, "board*, sprint*");
        rig.jira.behaviour().limit(Limit.LIST_PAGE, 3);
        rig.start(1);
        rig.jira.beforeRequest(request -> {
            if (request.query().containsKey("startAt")) {
                rig.jira.behaviour().disable(Feature.JIRA_SOFTWARE);
            }
        });

        assertThat(rig.round()).isEmpty();
        assertThat(rig.cluster.metrics().value(JiraMetrics.STREAM_SKIPPED, "boards"))
                .isEqualTo(1);
    }

    @Test
    void pagesThatNeverFitPostponeAStreamOrFailItsOnlyRound() throws Exception {
        Rig rig = new Rig(CLOUD, "board_issues");
        rig.jira.behaviour().smallPages(10);
        rig.start(1);
        rig.jira.faults().add(Fault.repeatedToken().on("board/1/issue").always());

        assertThat(rig.round()).isEmpty();
        assertThat(rig.cluster.events("board_issues").get(0).details().get("reason"))
                .contains("same page token twice");

        rig.cluster.offsets.clear();
        rig.rules = new CatalogueRules(true, true, Set.of(), Optional.empty(), Optional.empty());
        assertThatThrownBy(() -> rig.start(1)).hasMessageContaining("Could not read all of board_issues");
    }

    @Test
    void throttlingAndBrokenRepliesAreWaitedOut() throws Exception {
        Rig rig = new Rig(CLOUD, "boards");
        rig.jira.behaviour().limit(Limit.LIST_PAGE, 3);
        rig.start(1);

        for (Fault fault : List.of(Fault.throttled(30), Fault.emptyBody(), Fault.proxyPage(), Fault.cutShort())) {
            rig.jira.faults().add(fault.on("board").after(1).times(2));
            assertThat(rig.round()).isEmpty();
        }
    }

    @Test
    void rowsThatSlideOntoAPageAlreadyReadAreNotTakenForGone() throws Exception {
        Rig rig = new Rig(CLOUD, "users");
        rig.jira.behaviour().limit(Limit.LIST_PAGE, 5);
        rig.start(1);
        // In two walks running, a user on the first page goes once that page is read.
        AtomicInteger removed = new AtomicInteger();
        rig.jira.beforeRequest(request -> {
            if ("5".equals(request.query().get("startAt")) && removed.get() < 2) {
                rig.jira.catalogue().remove(Kind.USERS, removed.incrementAndGet());
                rig.jira.behaviour().limit(Limit.LIST_PAGE, removed.get() == 1 ? 4 : 5);
            } else if ("4".equals(request.query().get("startAt")) && removed.get() == 1) {
                rig.jira.catalogue().remove(Kind.USERS, removed.incrementAndGet());
            }
        });

        assertThat(rig.round()).isEmpty();
        assertThat(removed).hasValue(2);

        assertThat(rig.round()).hasSize(2).isEqualTo(rig.cluster.tombstones());
        rig.assertMirrors("users");
    }

    @ParameterizedTest
    @EnumSource
    void anIssueThatFlickersOutOfSearchStaysOnItsBoard(Deployment deployment) throws Exception {
        Rig rig = new Rig(deployment, "board_issues").started();

        rig.jira.site().flicker(10_003, Duration.ofMinutes(5).plusSeconds(8));

        assertThat(rig.round()).isEmpty();
        assertThat(rig.cluster.clock().instant()).isAfter(SiteClock.START.plus(Duration.ofMinutes(5)));
    }

    @ParameterizedTest
    @EnumSource
    void aDeadTokenFailsTheTaskAndRemovesNothing(Deployment deployment) throws Exception {
        Rig rig = new Rig(deployment, "project*").started();

        rig.jira.accounts().revoke();

        assertThatThrownBy(rig::round).isInstanceOf(SignInFailure.class);
        assertThat(rig.cluster.results).isEmpty();
    }

    @Test
    void theSignInIsVerifiedAfterTheLastReadAndBeforeATombstone() throws Exception {
        Rig rig = new Rig(CLOUD, "groups").started();
        rig.jira.objects().delete("groups");
        rig.jira.beforeRequest(request -> {
            if (request.path().endsWith("/myself")) {
                rig.jira.accounts().revoke();
            }
        });

        assertThatThrownBy(rig::round).isInstanceOf(SignInFailure.class);
        assertThat(rig.cluster.results).isEmpty();
    }

    @Test
    void aRefusedParentKeepsItsRowsUntilItGoes() throws Exception {
        Rig rig = new Rig(CLOUD, "sprints, board_sprints").started();

        rig.jira.catalogue().set(Kind.BOARDS, 3, "private", true);
        assertThat(rig.round()).isEmpty();

        rig.jira.catalogue().remove(Kind.BOARDS, 3);
        assertThat(rig.round())
                .isEqualTo(rig.cluster.tombstones())
                .extracting(record -> record.topic() + Cluster.key(record))
                .containsExactly("sprints[3]", "board_sprints[3, 3]");
    }

    @Test
    void aSharedSprintOutlivesOneBoardWhileTheOtherIsRefused() throws Exception {
        Rig rig = new Rig(CLOUD, "sprints").started();
        rig.jira.catalogue().set(Kind.BOARDS, 4, "private", true);
        rig.jira.catalogue().remove(Kind.BOARDS, 1);

        assertThat(rig.start(1)).extracting(Cluster::key).containsExactly(List.of("4"));
    }

    @Test
    void aProjectThatLeavesTheFilterIsRemovedAsFiltered() throws Exception {
        Rig rig = new Rig(CLOUD, "projects, project_versions")
                .set("jira.projects", "ALPHA, BETA")
                .started();
        assertThat(rig.cluster.topic("projects")).containsOnlyKeys(List.of(List.of("10000"), List.of("10001")));
        rig.set("jira.projects", "BETA");

        rig.rules = new CatalogueRules(false, true, Set.of(Removal.GONE), Optional.empty(), Optional.empty());
        assertThat(rig.start(2)).isEmpty();

        rig.rules = Rig.MIRRORING;
        assertThat(rig.start(2))
                .isNotEmpty()
                .allMatch(record -> "filtered".equals(record.headers().get("headrace.delete.reason")));
        assertThat(rig.cluster.topic("project_versions").values()).allMatch(row -> row.getInt64("projectId") == 10_001);
    }

    @Test
    void deletionsThatWereSwitchedOffAreMadeUpForLater() throws Exception {
        Rig rig = new Rig(CLOUD, "groups");
        rig.rules = new CatalogueRules(false, true, Set.of(), Optional.empty(), Optional.empty());
        rig.start(1);
        rig.jira.objects().delete("groups");
        assertThat(rig.round()).isEmpty();

        rig.rules = Rig.MIRRORING;

        assertThat(rig.start(1)).singleElement().matches(record -> record.value() == null);
    }
}
