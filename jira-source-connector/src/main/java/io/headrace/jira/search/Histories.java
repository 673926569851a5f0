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

/** Fetches the histories that are longer than Jira embeds, and puts them into their issues' JSON. */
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
        boolean cloud = jira.site().isCloud();
        Map<Long, String> problems = new HashMap<>();
        Halving.inBatchesOf(() -> cloud ? MOST_ISSUES : 1).read(issues, batch -> {
            try {
                problems.putAll(
                        fill(batch, cloud ? inBulk(batch) : ofOne(batch.get(0).id())));
                return List.of();
            } catch (Refusal | BrokenReply problem) {
                if (batch.size() == 1) {
                    problems.put(batch.get(0).id(), String.valueOf(problem.getMessage()));
                }
                return batch;
            }
        });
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
