package io.headrace.jira.catalogue;

import static io.headrace.simulator.jira.Deployment.CLOUD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.jira.client.SignInFailure;
import io.headrace.jira.client.SiteClock;
import io.headrace.jira.client.Unavailable;
import io.headrace.jira.metrics.JiraMetrics;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.Fault;
import io.headrace.simulator.jira.Feature;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.Limit;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CatalogueTombstoneTest {
    @Test
    void aScanThatIsThrottledForGoodOnItsSecondPageRemovesNothing() {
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
        assertThat(rig.results).isEmpty();
    }

    @Test
    void aScanThatIsRefusedHalfwayRemovesNothing() {
        Rig rig = new Rig(CLOUD, "board*, sprint*");
        rig.jira.behaviour().limit(Limit.LIST_PAGE, 3);
        rig.start(1);
        rig.jira.beforeRequest(request -> {
            if (request.query().containsKey("startAt")) {
                rig.jira.behaviour().disable(Feature.JIRA_SOFTWARE);
            }
        });

        assertThat(rig.round()).isEmpty();
        assertThat(rig.metric(JiraMetrics.STREAM_SKIPPED, "boards")).isEqualTo(1);
    }

    @Test
    void pagesThatNeverFitCostOnlyTheirOwnBoard() {
        Rig rig = new Rig(CLOUD, "board_issues");
        rig.jira.behaviour().smallPages(10);
        rig.start(1);
        rig.jira.faults().add(Fault.repeatedToken().on("board/1/issue").always());

        assertThat(rig.round()).isEmpty();
        assertThat(rig.events("board_issues").get(0).details().get("reason")).contains("same page token twice");

        rig.offsets.clear();
        rig.set("mode", "initial").set("delete.mode", "none");
        assertThat(rig.start(1)).isNotEmpty().noneMatch(record -> record.value() == null);
    }

    @Test
    void throttlingAndBrokenRepliesAreWaitedOut() {
        Rig rig = new Rig(CLOUD, "boards");
        rig.jira.behaviour().limit(Limit.LIST_PAGE, 3);
        rig.start(1);

        for (Fault fault : List.of(Fault.throttled(30), Fault.emptyBody(), Fault.proxyPage(), Fault.cutShort())) {
            rig.jira.faults().add(fault.on("board").after(1).times(2));
            assertThat(rig.round()).isEmpty();
        }
    }

    @Test
    void rowsThatSlideOntoAPageAlreadyReadAreNotTakenForGone() {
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

        assertThat(rig.round()).hasSize(2).isEqualTo(rig.tombstones());
        rig.assertMirrors("users");
    }

    @ParameterizedTest
    @EnumSource
    void anIssueThatFlickersOutOfSearchStaysOnItsBoard(Deployment deployment) {
        Rig rig = new Rig(deployment, "board_issues").started();

        rig.jira.site().flicker(10_003, Duration.ofMinutes(5).plusSeconds(8));

        assertThat(rig.round()).isEmpty();
        assertThat(rig.clock.instant()).isAfter(SiteClock.START.plus(Duration.ofMinutes(5)));
    }

    @ParameterizedTest
    @EnumSource
    void aDeadTokenFailsTheTaskAndRemovesNothing(Deployment deployment) {
        Rig rig = new Rig(deployment, "project*").started();

        rig.jira.accounts().revoke();

        assertThatThrownBy(rig::round).isInstanceOf(SignInFailure.class);
        assertThat(rig.results).isEmpty();
    }

    @Test
    void theSignInIsVerifiedAfterTheLastReadAndBeforeATombstone() {
        Rig rig = new Rig(CLOUD, "groups").started();
        rig.jira.objects().delete("groups");
        rig.jira.beforeRequest(request -> {
            if (request.path().endsWith("/myself")) {
                rig.jira.accounts().revoke();
            }
        });

        assertThatThrownBy(rig::round).isInstanceOf(SignInFailure.class);
        assertThat(rig.results).isEmpty();
    }

    @Test
    void aRefusedParentKeepsItsRowsUntilItGoes() {
        Rig rig = new Rig(CLOUD, "sprints, board_sprints").started();

        rig.jira.catalogue().set(Kind.BOARDS, 3, "private", true);
        assertThat(rig.round()).isEmpty();

        rig.jira.catalogue().remove(Kind.BOARDS, 3);
        assertThat(rig.round())
                .isEqualTo(rig.tombstones())
                .extracting(record -> record.topic() + Rig.key(record))
                .containsExactly("sprints[3]", "board_sprints[3, 3]");
    }

    @Test
    void aSharedSprintOutlivesOneBoardWhileTheOtherIsRefused() {
        Rig rig = new Rig(CLOUD, "sprints").started();
        rig.jira.catalogue().set(Kind.BOARDS, 4, "private", true);
        rig.jira.catalogue().remove(Kind.BOARDS, 1);

        assertThat(rig.start(1)).extracting(Rig::key).containsExactly(List.of("4"));
    }

    @Test
    void aProjectThatLeavesTheFilterIsRemovedAsFiltered() {
        Rig rig = new Rig(CLOUD, "projects, project_versions")
                .set("jira.projects", "ALPHA, BETA")
                .started();
        assertThat(rig.topic("projects")).containsOnlyKeys(List.of(List.of("10000"), List.of("10001")));
        rig.set("jira.projects", "BETA");

        rig.set("delete.mode", "gone");
        assertThat(rig.start(2)).isEmpty();

        rig.set("delete.mode", "mirror");
        assertThat(rig.start(2))
                .isNotEmpty()
                .allMatch(record -> "filtered".equals(record.headers().get("headrace.delete.reason")));
        assertThat(rig.topic("project_versions").values()).allMatch(row -> row.getInt64("projectId") == 10_001);
    }

    @Test
    void deletionsThatWereSwitchedOffAreMadeUpForLater() {
        Rig rig = new Rig(CLOUD, "groups");
        rig.set("delete.mode", "none");
        rig.start(1);
        rig.jira.objects().delete("groups");
        assertThat(rig.round()).isEmpty();

        rig.set("delete.mode", "mirror");

        assertThat(rig.start(1)).singleElement().matches(record -> record.value() == null);
    }
}
