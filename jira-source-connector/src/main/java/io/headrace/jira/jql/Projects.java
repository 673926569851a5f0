package io.headrace.jira.jql;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.Spelling;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Pager;
import io.headrace.jira.client.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns the keys and names that people type into the keys that projects have now. */
final class Projects {
    private final Jira jira;
    private final List<Project> visible;

    private record Project(String key, String name) {
        static Project of(JsonNode json) {
            return new Project(
                    BrokenReply.requireText(json, "/key"), json.path("name").asText());
        }
    }

    Projects(Jira jira) {
        this.jira = jira;
        this.visible = jira.site().isCloud()
                ? Pager.offset("/values")
                        .readAll(
                                jira,
                                JiraRequest.get("/rest/api/2/project/search").with("maxResults", 100),
                                Project::of)
                : Pager.single("").readAll(jira, JiraRequest.get("/rest/api/2/project"), Project::of);
    }

    static boolean isVisible(Jira jira, String key) {
        try {
            return jira.call(JiraRequest.get("/rest/api/2/project/{}", key), project -> {
                BrokenReply.requireText(project, "/key");
                return !project.path("archived").asBoolean()
                        && !project.path("deleted").asBoolean();
            });
        } catch (Refusal refusal) {
            if (refusal.isMissingOrForbidden()) {
                return false;
            }
            throw refusal;
        }
    }

    List<String> keys() {
        return visible.stream().map(Project::key).toList();
    }

    String keyOf(String typed) {
        return visible.stream()
                .filter(project -> project.key().equalsIgnoreCase(typed))
                .findFirst()
                .or(() -> visible.stream()
                        .filter(project -> project.name().strip().equalsIgnoreCase(typed))
                        .findFirst())
                .or(() -> byIdOrFormerKey(typed))
                .orElseThrow(() -> unknown(typed))
                .key();
    }

    String keyEvenIfHidden(String typed) {
        try {
            return keyOf(typed);
        } catch (InvalidSetting hidden) {
            if (typed.matches("[A-Z][A-Z0-9_]+")) {
                return typed;
            }
            throw hidden;
        }
    }

    private Optional<Project> byIdOrFormerKey(String typed) {
        if (!typed.matches("\\w{1,255}")) {
            return Optional.empty();
        }
        try {
            JiraRequest request = JiraRequest.get("/rest/api/2/project/{}", typed.toUpperCase(Locale.ROOT));
            return Optional.of(jira.call(request, Project::of)).filter(visible::contains);
        } catch (Refusal refusal) {
            return Optional.empty();
        }
    }

    private InvalidSetting unknown(String typed) {
        List<String> known = visible.stream()
                .flatMap(project -> Stream.of(project.key(), project.name()))
                .toList();
        return new InvalidSetting(
                Criterion.PROJECTS.key,
                "There is no project '" + typed + "', or it is archived, or the account may not browse it."
                        + Spelling.suggestion(typed, known));
    }
}
