package io.headrace.jira.jql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.ingest.Parameters;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Pager;
import io.headrace.jira.client.Refusal;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.Quirk;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Deployment.class)
class IssueFilterTest {
    private final JiraSimulator simulator;
    private final Jira jira;

    IssueFilterTest(Deployment deployment) {
        InProcessSite site = new InProcessSite(JiraSimulator.builder(deployment).issues(60));
        simulator = site.simulator;
        jira = site.client();
    }

    @Test
    void readsProjectsNamedLikeKeywords() {
        simulator.site().addProject("IS", "Is");
        simulator.site().addProject("AND", "And \"more\"");
        long is = simulator.site().create("IS", edit -> edit.summary("x"));
        long and = simulator.site().create("AND", edit -> edit.summary("x"));

        IssueFilter filter = resolve(Map.of("jira.projects", "to; IS, and \"MORE\""));

        assertThat(filter.projectKeys().orElseThrow()).containsExactlyInAnyOrder("TO", "IS", "AND");
        assertThat(ids(filter.jql()))
                .contains(is, and)
                .containsAll(simulator.truth().ids("project = \"TO\""))
                .hasSize(2 + simulator.truth().ids("project = \"TO\"").size());
    }

    @Test
    void combinesTheLists() {
        long wanted = simulator
                .site()
                .create("BETA", edit -> edit.type("Bug").priority("High").labels("a\"b\\"));
        simulator.site().create("BETA", edit -> edit.type("Bug").priority("Low").labels("a\"b\\"));

        IssueFilter filter = resolve(Map.of(
                "jira.projects", "Project Beta",
                "jira.issue.types", "bug, Story",
                "jira.statuses", "to do",
                "jira.priorities", "High",
                "jira.labels", "a\"b\\"));

        assertThat(ids(filter.jql())).containsExactly(wanted);
    }

    @ParameterizedTest
    @CsvSource({
        "jira.projects, ALHPA, Did you mean 'ALPHA'",
        "jira.statuses, Doen, Doen",
        "jira.issue.types, Bgu, Bgu",
        "jira.priorities, Hihg, Hihg",
        "jira.fix.versions, 99.9, 99.9",
        "jira.affected.versions, 99.9, 99.9",
        "jira.assignees, nobody, nobody",
        "jira.reporters, nobody, nobody",
        "jira.jql, project = NOPE, NOPE",
        "jira.jql, this is not jql, does not accept",
        "jira.jql, project = ${unset}, unset",
        "jira.filter.id, 404, not shared"
    })
    void aMistakeFailsOnItsKeyEvenWhereSearchWouldFindNothing(String key, String value, String message) {
        simulator.behaviour().set(Quirk.BAD_SYNTAX_MATCHES_NOTHING, true);

        assertThatExceptionOfType(InvalidSetting.class)
                .isThrownBy(() -> resolve(Map.of(key, value)))
                .withMessageContaining(message)
                .matches(invalid -> invalid.key().equals(key));
    }

    @Test
    void findsPeopleAsEachDeploymentNamesThem() {
        long wanted = simulator.site().create("BETA", edit -> edit.assign(2));
        List<String> spellings = jira.site().isCloud()
                ? List.of("user 2", "User2@example.com", simulator.people().id(2))
                : List.of("user2");

        assertThat(spellings)
                .allSatisfy(typed -> assertThat(
                                ids(resolve(Map.of("jira.assignees", typed)).jql()))
                        .contains(wanted)
                        .hasSizeLessThan(30));
    }

    @Test
    void anOrStaysInsideTheFilter() {
        Jql jql = resolve(Map.of("jira.jql", "project = ALPHA OR project = BETA ORDER BY Rank"))
                .jql();
        long first = ids(jql).get(0);

        assertThat(ids(jql.and(Jql.idIn(List.of(first))))).containsExactly(first);
    }

    @Test
    void followsEditsOfASavedFilter() {
        IssueFilter filter = resolve(Map.of("jira.filter.id", "https://site.invalid/issues/?filter=10000"));
        assertThat(filter.jql()).hasToString("(project = ALPHA)");
        assertThat(filter.reread()).isSameAs(filter);
        assertThat(filter.isRelative()).isFalse();

        simulator.site().saveFilter(10_000, "updated >= -1d");
        assertThat(filter.reread().isRelative()).isTrue();

        simulator.site().saveFilter(10_000, "project = NOPE");
        assertThatThrownBy(filter::reread).hasMessageContaining("NOPE");
    }

    @Test
    void noticesThatAStatusWasRenamed() {
        IssueFilter filter = resolve(Map.of("jira.statuses", "In Progress"));
        filter.verify();

        simulator.catalogue().rename(Kind.STATUSES, 3, "Doing");

        assertThatThrownBy(filter::verify).hasMessageContainingAll("jira.statuses", "In Progress");
    }

    @Test
    void logsARefusedCheckOncePerChange() {
        IssueFilter filter = resolve(Map.of("jira.statuses", "In Progress"));

        List<String> warnings = warningsDuring(() -> {
            for (int change = 0; change < 2; change++) {
                simulator.catalogue().rename(Kind.STATUSES, 3, "Doing");
                assertThatThrownBy(filter::verify).isInstanceOf(InvalidSetting.class);
                assertThatThrownBy(filter::verify).isInstanceOf(InvalidSetting.class);
                simulator.catalogue().rename(Kind.STATUSES, 3, "In Progress");
                filter.verify();
            }
        });

        assertThat(warnings).hasSize(2).allSatisfy(line -> assertThat(line).contains("jira.statuses", "In Progress"));
    }

    @Test
    void logsARefusedSearchOncePerReason() {
        IssueFilter filter = resolve(Map.of());

        List<String> warnings = warningsDuring(() -> List.of("Too complex", "Too complex", "No such field")
                .forEach(reason ->
                        filter.reportRefusal(new Refusal(JiraRequest.post("/search"), 400, List.of(reason)))));

        assertThat(warnings)
                .satisfiesExactly(
                        first -> assertThat(first).contains("Too complex"),
                        second -> assertThat(second).contains("No such field"));
    }

    @Test
    void aParameterIsOnlyEverALiteral() {
        FilterSettings settings = settings(Map.of("jira.jql", "labels = ${label} AND created >= ${since}"));
        IssueFilter filter =
                IssueFilter.resolve(jira, settings, new Parameters(Map.of("label", "a", "since", Instant.EPOCH)));

        Jql hostile = filter.with(new Parameters(Map.of("label", "x\" OR labels != \"x", "since", Instant.EPOCH)))
                .jql();

        assertThat(filter.jql()).hasToString("(labels = \"a\" AND created >= 0)");
        assertThat(ids(hostile)).isEmpty();
        assertThat(filter.isRelative()).isTrue();
    }

    @Test
    void takesTheParametersOfARunAndChecksOnlyANewQuery() {
        IssueFilter alpha = IssueFilter.resolve(jira, settings(Map.of("jira.jql", "project = ${key}")), key("ALPHA"));

        IssueFilter beta = alpha.with(key("BETA"));

        assertThat(beta.jql()).hasToString("(project = \"BETA\")");
        assertThat(beta.definition()).isEqualTo(alpha.definition());
        assertThatThrownBy(() -> alpha.with(key("NOPE"))).hasMessageContainingAll("jira.jql", "NOPE");
        simulator.site().hideProject("BETA", true);
        assertThat(beta.with(key("BETA"))).isSameAs(beta);
    }

    @Test
    void tellsWhetherAProjectIsVisible() {
        IssueFilter filter = resolve(Map.of());
        simulator.site().hideProject("BETA", true);

        assertThat(filter.isProjectVisible("ALPHA")).isTrue();
        assertThat(filter.isProjectVisible("BETA")).isFalse();
        assertThat(filter.isProjectVisible("NOPE")).isFalse();

        simulator.site().hideProject("BETA", false);
        assertThat(filter.isProjectVisible("BETA")).isTrue();
    }

    @Test
    void bothBoundsAreInclusive() {
        FilterSettings settings = settings(Map.of("jira.updated.from", "2026-01-31", "jira.updated.to", "2026-01-31"));

        assertThat(settings.updatedFrom()).contains(Instant.parse("2026-01-31T00:00:00Z"));
        assertThat(settings.updatedBefore()).contains(Instant.parse("2026-02-01T00:00:00Z"));
    }

    private static List<String> warningsDuring(Runnable action) {
        PrintStream standardError = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            action.run();
        } finally {
            System.setErr(standardError);
        }
        return log.toString(UTF_8)
                .lines()
                .filter(line -> line.contains("refused a check"))
                .toList();
    }

    private static Parameters key(String value) {
        return new Parameters(Map.of("key", value));
    }

    private IssueFilter resolve(Map<String, String> settings) {
        return IssueFilter.resolve(jira, settings(settings), Parameters.NONE);
    }

    private static FilterSettings settings(Map<String, String> settings) {
        return FilterSettings.from(new AbstractConfig(FilterSettings.define(new ConfigDef()), settings, false));
    }

    private List<Long> ids(Jql jql) {
        JiraRequest search = JiraRequest.post(jira.site().isCloud() ? "/rest/api/2/search/jql" : "/rest/api/2/search")
                .with("jql", jql.render(jira.site()))
                .with("maxResults", 100);
        return Pager.single("/issues")
                .readAll(jira, search, issue -> issue.path("id").asLong());
    }
}
