package io.headrace.jira.catalogue;

import static io.headrace.simulator.jira.Deployment.CLOUD;
import static io.headrace.simulator.jira.Deployment.DATA_CENTER;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.jira.metrics.JiraMetrics;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.Feature;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.Limit;
import io.headrace.simulator.jira.Quirk;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServiceDeskListsTest {
    private static final List<String> STREAMS = List.of("service_desks", "request_types", "organizations");
    private static final String WILDCARDS = "service_*, request_*, organi*, projects";

    @ParameterizedTest
    @EnumSource
    void listsLongerThanAPageArriveWholeThoughSomePagesAreEmpty(Deployment deployment) {
        Rig rig = new Rig(deployment, WILDCARDS);
        for (int n = 0; n < 20; n++) {
            rig.jira.catalogue().add(Kind.ORGANIZATIONS, "Customer " + n, 0);
            rig.jira.catalogue().add(Kind.REQUEST_TYPES, "Type " + n, 1, "unlisted", n > 2 && n < 12);
        }
        rig.jira.behaviour().limit(Limit.LIST_PAGE, 3);

        STREAMS.forEach(rig.started()::assertMirrors);
        assertThat(rig.topic("request_types")).hasSize(14);
    }

    @ParameterizedTest
    @CsvSource({"CLOUD,true", "CLOUD,false", "DATA_CENTER,true", "DATA_CENTER,false"})
    void aSiteWithoutTheProductIsSkippedUnlessAStreamIsNamed(Deployment deployment, boolean notFound) {
        Rig rig = new Rig(deployment, WILDCARDS);
        rig.jira.behaviour().disable(Feature.SERVICE_MANAGEMENT).set(Quirk.MISSING_SERVICE_MANAGEMENT_IS_404, notFound);

        rig.started().assertMirrors("projects");
        assertThat(STREAMS)
                .allSatisfy(stream -> assertThat(rig.events(stream))
                        .singleElement()
                        .satisfies(event -> assertThat(event.details().get("reason"))
                                .contains("cannot read", "Jira Service Management")));
        assertThat(rig.set("streams", "request_types").validate())
                .singleElement()
                .asString()
                .contains("Jira Service Management");
    }

    @ParameterizedTest
    @EnumSource
    void lostRightsRemoveNoRow(Deployment deployment) {
        Rig rig = new Rig(deployment, WILDCARDS).started();
        rig.jira.behaviour().disable(Feature.AGENT);
        rig.jira.catalogue().set(Kind.SERVICE_DESKS, 1, "closed", true);

        assertThat(rig.round()).isEmpty();
        assertThat(rig.events("organizations").get(0).details().get("reason")).contains("agent's licence");
    }

    @ParameterizedTest
    @EnumSource
    void groupMembersJoinGroupsAndUsersWhateverAGroupIsCalled(Deployment deployment) {
        Rig rig = new Rig(deployment, "group_members, groups, users");
        long group = rig.jira.catalogue().add(Kind.GROUPS, "R&D {team} #1/ü+", 0);
        IntStream.range(0, 20).forEach(user -> rig.jira.catalogue().add(Kind.GROUP_MEMBERS, "", group, "user", user));
        rig.jira.behaviour().limit(Limit.LIST_PAGE, 3);

        rig.started().assertMirrors("group_members");
        assertThat(rig.topic("group_members").keySet()).hasSizeGreaterThan(20).allSatisfy(key -> {
            assertThat(rig.topic("groups")).containsKey(key.subList(0, 1));
            assertThat(rig.topic("users")).containsKey(key.subList(1, 2));
        });
        assertThat(rig.start(2)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void dataCenterMayKeepMembersFromAllButAdministrators(boolean keeps) {
        Rig rig = new Rig(DATA_CENTER, "group_*");
        rig.jira.accounts().admin(false);
        rig.jira.behaviour().set(Quirk.GROUP_MEMBERS_NEED_ADMIN, keeps);

        assertThat(rig.start(1).isEmpty()).isEqualTo(keeps);
        assertThat(rig.metric(JiraMetrics.STREAM_SKIPPED, "group_members")).isEqualTo(keeps ? 1 : 0);
    }

    @Test
    void withoutPersonalDataThereAreNoMembers() {
        Rig rig = new Rig(CLOUD, "group_members").started();
        assertThat(rig.topic("group_members")).isNotEmpty();

        rig.set("personal.data", "drop").start(1);
        assertThat(rig.topic("group_members")).isEmpty();
    }
}
