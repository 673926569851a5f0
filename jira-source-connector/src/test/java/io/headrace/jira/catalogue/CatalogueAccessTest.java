package io.headrace.jira.catalogue;

import static io.headrace.simulator.jira.Deployment.CLOUD;
import static io.headrace.simulator.jira.Deployment.DATA_CENTER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.jira.metrics.JiraMetrics;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.Feature;
import io.headrace.simulator.jira.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CatalogueAccessTest {
    @ParameterizedTest
    @EnumSource
    void anAdministratorPassesValidationOfEveryStreamThatTheSiteHas(Deployment deployment) {
        Rig rig = new Rig(deployment, "*");

        assertThat(rig.set("streams", String.join(",", rig.streams())).validate())
                .isEmpty();
    }

    @Test
    void aForbiddenStreamNamedOutrightFailsWithItsPermissionAndScope() {
        Rig rig = new Rig(CLOUD, "Audit, security_levels, projects, workflow*");
        rig.jira.accounts().admin(false);

        assertThat(rig.validate())
                .satisfiesExactlyInAnyOrder(
                        audit -> assertThat(audit).contains("audit", "Administer Jira", "manage:jira-configuration"),
                        levels -> assertThat(levels).contains("security_levels", "manage:jira-project"));
        assertThatThrownBy(() -> rig.start(1)).hasMessageContaining("Administer Jira");
    }

    @Test
    void aStreamIsForbiddenOnlyIfEveryParentRefuses() {
        Rig rig = new Rig(DATA_CENTER, "project_roles");
        rig.jira.catalogue().set(Kind.PROJECTS, 10_000, "notAdministered", true);
        assertThat(rig.validate()).isEmpty();

        assertThat(rig.set("jira.projects", "ALPHA").validate())
                .singleElement()
                .asString()
                .contains("Administer Projects")
                .doesNotContain("OAuth");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void aStreamThatMoreProjectsRefuseThanValidationAsksFailsTheTask(int tasks) {
        Rig rig = withManyProjects("project_roles");
        rig.jira.accounts().admin(false);

        assertThat(rig.validate()).isEmpty();
        assertThatThrownBy(() -> rig.start(tasks)).hasMessageContainingAll("project_roles", "Administer Projects");
    }

    @Test
    void oneProjectOfManyKeepsAStreamReadUntilItRefusesToo() {
        Rig rig = withManyProjects("project_roles");
        rig.jira
                .catalogue()
                .list(Kind.PROJECTS)
                .forEach(project -> rig.jira
                        .catalogue()
                        .set(Kind.PROJECTS, project.id(), "notAdministered", project.id() != 10_030));

        assertThat(rig.start(4)).isNotEmpty();
        List<String> asked = new ArrayList<>();
        rig.jira.beforeRequest(request -> asked.add(request.path()));
        rig.round();
        // The client repeats each 401 once, after it has verified the sign-in.
        int refusing = rig.jira.catalogue().list(Kind.PROJECTS).size() - 1;
        assertThat(asked).filteredOn(path -> path.endsWith("/role")).hasSize(1 + 2 * refusing);

        rig.jira.accounts().admin(false);
        assertThat(rig.round()).isEmpty();
        assertThat(rig.results)
                .flatMap(result -> result.event().stream().toList())
                .anySatisfy(event -> assertThat(event.details().get("reason")).contains("Administer Projects"));
    }

    @Test
    void aWildcardStreamThatEveryProjectRefusesIsSkipped() {
        Rig rig = withManyProjects("project_role*");
        rig.jira.accounts().admin(false);

        assertThat(rig.start(1)).isEmpty();
        assertThat(rig.metric(JiraMetrics.STREAM_SKIPPED, "project_roles")).isOne();
    }

    @Test
    void aStreamThatTheDeploymentLacksFailsValidation() {
        assertThat(new Rig(DATA_CENTER, "filters").validate())
                .singleElement()
                .asString()
                .contains("Data Center has no way to list filters");
    }

    @Test
    void aStreamWhoseFeatureIsSwitchedOffFailsValidation() {
        Rig rig = new Rig(CLOUD, "votes");
        assertThat(rig.validate()).isEmpty();

        rig.jira.behaviour().disable(Feature.VOTING);

        assertThat(rig.validate()).singleElement().asString().contains("Voting is switched off");
    }

    @Test
    void streamsMatchedByAWildcardAreSkippedAndShownOnce() {
        Rig rig = new Rig(DATA_CENTER, "*");
        rig.jira.accounts().admin(false);
        rig.jira.behaviour().disable(Feature.JIRA_SOFTWARE);

        rig.started().assertMirrors("projects");

        for (String stream : List.of("audit", "filters", "boards", "sprints")) {
            assertThat(rig.metric(JiraMetrics.STREAM_SKIPPED, stream))
                    .as(stream)
                    .isEqualTo(1);
            assertThat(rig.events(stream))
                    .singleElement()
                    .satisfies(event -> assertThat(event.details())
                            .containsEntry("state", "skipped")
                            .containsKey("reason"));
        }
        rig.round();
        assertThat(rig.results).isEmpty();

        rig.jira.accounts().admin(true);
        rig.round();
        rig.assertMirrors("audit");
        assertThat(rig.events("audit").get(0).details()).isEqualTo(Map.of("state", "read"));
    }

    @Test
    void aStreamMatchedByAWildcardIsShownAsSkippedWhileItsFeatureIsOff() {
        Rig rig = new Rig(CLOUD, "vote*");
        rig.start(2);
        assertThat(rig.metric(JiraMetrics.STREAM_SKIPPED, "votes")).isZero();

        rig.jira.behaviour().disable(Feature.VOTING);
        rig.round();

        assertThat(rig.metric(JiraMetrics.STREAM_SKIPPED, "votes")).isEqualTo(1);
        assertThat(rig.events("votes"))
                .singleElement()
                .satisfies(event -> assertThat(event.details().get("reason")).contains("Voting is switched off"));
        rig.round();
        assertThat(rig.results).isEmpty();
    }

    @Test
    void jirasWordsAboutARefusedParentAreQuotedOnlyWherePersonalDataIsKept() {
        Rig rig = new Rig(CLOUD, "sprints").started();
        assertThat(rig.events("sprints").get(0).details().get("reason")).contains("does not support sprints");

        rig.set("personal.data", "drop").start(1);

        assertThat(rig.events("sprints").get(0).details().get("reason"))
                .contains("(HTTP 400)")
                .doesNotContain("sprints");
    }

    @Test
    void theNamesOfFiltersAndDashboardsAreFreeText() {
        Rig rig = new Rig(CLOUD, "*filters, dashboards")
                .set("personal.data", "drop")
                .started();

        for (String stream : List.of("filters", "favourite_filters", "dashboards")) {
            assertThat(rig.topic(stream).values()).isNotEmpty().allMatch(row -> row.get("name") == null);
        }
    }

    private static Rig withManyProjects(String streams) {
        Rig rig = new Rig(CLOUD, streams);
        IntStream.range(0, 30).forEach(n -> rig.jira.site().addProject("P" + n, "Project " + n));
        return rig;
    }
}
