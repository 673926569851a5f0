package io.headrace.jira.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.settings.Problems;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HintsTest {
    private static List<String> errorsOf(String key, String value) {
        Map<String, String> settings = new HashMap<>(Map.of("jira.url", "127.0.0.1:1", "topic.prefix", "jira"));
        settings.put(key, value);
        Problems problems = new Problems();
        problems.addAll(JiraConfig.strayKeys().in(settings, JiraConfig.definition()));
        JiraConfig.read(settings, problems);
        return List.copyOf(problems.byKey().values());
    }

    @ParameterizedTest
    @CsvSource({
        "jira.email, jira.username",
        "email, jira.username",
        "jira.streams, streams",
        "jira.poll.interval, poll.interval",
        "api_token, jira.api.token",
        "jira.token, jira.api.token",
        "jiraUrl, jira.url",
        "start_date, jira.updated.from",
        "delete.enabled, delete.mode",
        "tombstones.on.delete, delete.mode",
        "delete.mood.x, delete.mode",
        "snapshot.mode, mode",
        "topics, topic.prefix",
        "jira.page.size, max.split.size"
    })
    void aSettingUnderAnotherNameIsRefusedWithOurs(String key, String meant) {
        assertThat(errorsOf(key, "false")).singleElement().asString().contains("Did you mean '" + meant + "'?");
    }

    @ParameterizedTest
    @CsvSource({
        "all, *", "versions, project_versions", "changelog, issue_changelogs", "issue_comments, comments",
        "issue_worklogs, worklogs", "resolutions, issue_resolutions", "priority, issue_priorities", "status, statuses",
        "issue_fields, fields", "Histories, issue_changelogs", "fixVersions, issue_fix_versions", "isues, issues"
    })
    void soIsAStream(String name, String meant) {
        assertThat(errorsOf("streams", name)).singleElement().asString().contains("Did you mean '" + meant + "'?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "topic.creation.groups",
                "producer.override.batch.size",
                "errors.retry.timeout",
                "acme.queue",
                "name"
            })
    void keysOfTheWorkerAndOfATriggerFunctionPass(String key) {
        assertThat(errorsOf(key, "1")).isEmpty();
    }
}
