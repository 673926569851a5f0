package io.headrace.jira.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.jira.client.InProcessSite;
import io.headrace.simulator.jira.Accounts;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.Fault;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.OAuth;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Deployment.class)
class ValidationTest {
    private final InProcessSite site;

    ValidationTest(Deployment deployment) {
        site = new InProcessSite(JiraSimulator.builder(deployment).issues(5));
    }

    @Test
    void acceptsAFullConfiguration() {
        assertThat(problems(Map.of(
                        "jira.projects", "alpha; Project Beta",
                        "jira.statuses", "Done",
                        "streams", "*",
                        "custom.fields", "customfield_10020:team",
                        "schedules", "often",
                        "schedule.often.cron", "0 * * * * ?",
                        "schedule.often.partitions", "ALPHA, comments, catalogue")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "jira.api.token, wrong, jira.api.token, Check that",
        "jira.projects, NOPE, jira.projects, NOPE",
        "jira.jql, project = NOPE, jira.jql, NOPE",
        "jira.jql, updated > -7d, delete.mode, relative date",
        "jira.jql, created > ${time}, delete.mode, parameter",
        "jira.filter.id, 1, jira.filter.id, not shared",
        "custom.fields, customfield_99, custom.fields, customfield_99",
        "story.points.fields, 99, story.points.fields, customfield_99",
        "issue.fields.exclude, sumary, issue.fields.exclude, summary",
        "streams, attachment_contents, payload.store, attachment_contents",
        "domain.types, Epci=REQUIREMENT, domain.types, Did you mean",
        "streams, coments, streams, comments",
        "jira.ssl.truststore.certificates, none, jira.ssl.truststore.certificates, BEGIN CERTIFICATE"
    })
    void putsTheMessageOnTheKeyAtFault(String key, String value, String atFault, String message) {
        Map<String, String> problems = problems(Map.of(key, value));

        assertThat(problems).containsOnlyKeys(atFault);
        assertThat(problems.get(atFault)).contains(message);
    }

    @Test
    void refusesAStreamThatTheAccountMayNotReadOnlyIfItIsNamed() {
        site.simulator.accounts().admin(false);

        assertThat(problems(Map.of("streams", "issues, roles")).get("streams")).contains("roles", "Administer Jira");
        assertThat(problems(Map.of("streams", "*"))).isEmpty();
    }

    @Test
    void reportsSeveralMistakesAtOnce() {
        assertThat(problems(Map.of("jira.projects", "NOPE", "jira.statuses", "Nope", "custom.fields", "99")))
                .containsOnlyKeys("jira.projects", "jira.statuses", "custom.fields");
    }

    @Test
    void aRelativeSavedFilterNeedsADeleteMode() {
        site.simulator.site().saveFilter(10_000, "created > startOfDay()");

        assertThat(problems(Map.of("jira.filter.id", "10000"))).containsOnlyKeys("delete.mode");
        assertThat(problems(Map.of("jira.filter.id", "10000", "delete.mode", "gone")))
                .isEmpty();
    }

    @Test
    void triesTheQueryAndThePartitionsOfATrigger() {
        Map<String, String> problems = problems(Map.of(
                "jira.jql", "project = ${project}",
                "delete.mode", "none",
                "parameters", "project=ALPHA",
                "trigger.id", "1",
                "trigger.parameters", "project=NOPE",
                "trigger.partitions", "ALHPA"));

        assertThat(problems).containsOnlyKeys("jira.jql", "trigger.partitions");
        assertThat(problems.get("trigger.partitions")).contains("'ALHPA'", "Did you mean 'ALPHA'");
    }

    @Test
    void failsAtOnceWhileJiraIsDown() {
        site.simulator.faults().add(Fault.status(503).always());

        assertThat(problems(Map.of())).containsOnlyKeys("jira.url");
        assertThat(site.clock.elapsed()).isZero();
    }

    @Test
    void letsSettingsChangeWhileJiraThrottles() {
        site.simulator.faults().add(Fault.throttled(600).always());

        assertThat(problems(Map.of("max.concurrent.requests", "2"))).isEmpty();
    }

    @Test
    void neverSpendsARefreshToken() {
        assertThat(problems(Map.of(
                        "jira.api.token",
                        "",
                        "jira.oauth.client.id",
                        OAuth.CLIENT_ID,
                        "jira.oauth.client.secret",
                        OAuth.CLIENT_SECRET,
                        "jira.oauth.refresh.token",
                        site.simulator.oauth().grant())))
                .isEmpty();
        assertThat(site.simulator.oauth().refreshes()).isZero();
    }

    @Test
    void repeatedValidationsDoNotLockAnAccount() {
        for (int i = 0; i < 5; i++) {
            assertThat(problems(withPassword("wrong"))).containsOnlyKeys("jira.password");
        }

        boolean cloud = site.simulator.deployment() == Deployment.CLOUD;
        assertThat(problems(cloud ? Map.of() : withPassword(Accounts.PASSWORD))).isEmpty();
    }

    private static Map<String, String> withPassword(String password) {
        return Map.of("jira.api.token", "", "jira.username", Accounts.USERNAME, "jira.password", password);
    }

    private Map<String, String> problems(Map<String, String> more) {
        Map<String, String> settings = new HashMap<>(site.settings("topic.prefix", "jira"));
        settings.putAll(more);
        return Validation.problems(settings, site.worker);
    }
}
