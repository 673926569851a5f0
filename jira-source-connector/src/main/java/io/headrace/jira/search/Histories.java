package io.headrace.jira.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Pager;
import io.headrace.jira.client.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Completes in place the histories that are longer than Jira embeds. */
public record Histories(Jira jira) {
    private static final int MOST_ISSUES = 1000;
    private static final int PAGE = 10_000;
    private static final int USUAL_ENTRIES = 25;

    /** How many entries the issue's history has, or a guess where Jira did not say. */
    public static int entries(FoundIssue issue) {
        return issue.json().path("changelog").path("total").asInt(USUAL_ENTRIES);
    }

    /** Returns the problem of each issue that stays incomplete. A batch that fails is halved to find them. */
    public Map<Long, String> complete(List<FoundIssue> issues) {
        if (issues.isEmpty()) {
            return Map.of();
        }
        boolean cloud = jira.site().isCloud();
        if (issues.size() <= (cloud ? MOST_ISSUES : 1)) {
            try {
                return fill(issues, cloud ? inBulk(issues) : ofOne(issues.get(0).id()));
            } catch (Refusal | BrokenReply problem) {
                if (issues.size() == 1) {
                    return Map.of(issues.get(0).id(), String.valueOf(problem.getMessage()));
                }
            }
        }
        Map<Long, String> problems = new HashMap<>(complete(issues.subList(0, issues.size() / 2)));
        problems.putAll(complete(issues.subList(issues.size() / 2, issues.size())));
        return problems;
    }

    private static Map<Long, String> fill(List<FoundIssue> issues, Map<Long, List<JsonNode>> histories) {
        Map<Long, String> problems = new HashMap<>();
        for (FoundIssue issue : issues) {
            ObjectNode changelog = ((ObjectNode) issue.json()).withObjectProperty("changelog");
            Overflow.replace(changelog, "histories", histories.getOrDefault(issue.id(), List.of()));
            if (Overflow.isCut(changelog, "histories")) {
                problems.put(issue.id(), "Jira sent less of its history than it counts");
            }
        }
        return problems;
    }

    private Map<Long, List<JsonNode>> inBulk(List<FoundIssue> issues) {
        JiraRequest request = JiraRequest.post("/rest/api/2/changelog/bulkfetch")
                .with(
                        "issueIdsOrKeys",
                        FoundIssue.ids(issues).stream().map(String::valueOf).toList())
                .with("maxResults", PAGE);
        Map<Long, List<JsonNode>> histories = new HashMap<>();
        for (JsonNode part : Pager.token("/issueChangeLogs").readAll(jira, request.bulk())) {
            List<JsonNode> history =
                    histories.computeIfAbsent(part.path("issueId").asLong(), id -> new ArrayList<>());
            part.path("changeHistories").forEach(history::add);
        }
        return histories;
    }

    private Map<Long, List<JsonNode>> ofOne(long id) {
        JiraRequest request = JiraRequest.get("/rest/api/2/issue/{}", id)
                .with("fields", "updated")
                .with("expand", "changelog");
        return Map.of(id, Pager.single("/changelog/histories").readAll(jira, request.bulk()));
    }
}
