package io.headrace.jira.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.ingest.parallel.Batches;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Pager;
import io.headrace.jira.client.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Fetches the histories that are longer than Jira embeds, and puts them into their issues' JSON. */
public record Histories(Jira jira) {
    private static final int MOST_ISSUES = 1000;
    private static final int PAGE = 10_000;
    private static final int USUAL_ENTRIES = 25;

    /** How many entries the issue's history has, or a guess where Jira did not say. */
    public static int entries(FoundIssue issue) {
        return issue.json().path("changelog").path("total").asInt(USUAL_ENTRIES);
    }

    /** A history that stays incomplete holds what could be had, and is noted as a gap of its issue. */
    public void complete(List<FoundIssue> issues) {
        for (List<FoundIssue> batch : Batches.of(issues, MOST_ISSUES)) {
            Optional<Map<Long, List<JsonNode>>> inBulk = jira.site().isCloud() ? inBulk(batch) : Optional.empty();
            for (FoundIssue issue : batch) {
                if (inBulk.isEmpty() || !merge(issue, inBulk.get().getOrDefault(issue.id(), List.of()))) {
                    completeAlone(issue);
                }
            }
        }
    }

    /** Empty if Jira does not serve the batch, as for one odd issue in it or for an anonymous caller. */
    private Optional<Map<Long, List<JsonNode>>> inBulk(List<FoundIssue> issues) {
        JiraRequest request = JiraRequest.post("/rest/api/2/changelog/bulkfetch")
                .with(
                        "issueIdsOrKeys",
                        FoundIssue.ids(issues).stream().map(String::valueOf).toList())
                .with("maxResults", PAGE);
        Map<Long, List<JsonNode>> histories = new HashMap<>();
        try {
            for (JsonNode part : Pager.token("/issueChangeLogs").readAll(jira, request.bulk())) {
                List<JsonNode> history =
                        histories.computeIfAbsent(part.path("issueId").asLong(), id -> new ArrayList<>());
                part.path("changeHistories").forEach(history::add);
            }
            return Optional.of(histories);
        } catch (Refusal | BrokenReply askForEach) {
            return Optional.empty();
        }
    }

    private void completeAlone(FoundIssue issue) {
        boolean cloud = jira.site().isCloud();
        JiraRequest request = cloud
                ? JiraRequest.get("/rest/api/2/issue/{}/changelog", issue.id())
                : JiraRequest.get("/rest/api/2/issue/{}", issue.id())
                        .with("fields", "updated")
                        .with("expand", "changelog");
        List<JsonNode> entries = new ArrayList<>();
        try {
            (cloud ? Pager.offset("/values") : Pager.single("/changelog/histories"))
                    .forEachPage(jira, request.bulk(), entry -> entry, entries::addAll);
            if (!merge(issue, entries)) {
                issue.noteGap(Gap.HISTORY, "Jira sent less of the history than it counts");
            }
        } catch (Refusal | BrokenReply problem) {
            merge(issue, entries);
            issue.noteGap(Gap.HISTORY, String.valueOf(problem.getMessage()));
        }
    }

    /** Adds entries to those that the issue has, and tells whether they are its whole history. */
    private static boolean merge(FoundIssue issue, List<JsonNode> entries) {
        ObjectNode changelog = ((ObjectNode) issue.json()).withObjectProperty("changelog");
        Map<String, JsonNode> byId = new LinkedHashMap<>();
        entries.forEach(entry -> byId.put(entry.path("id").asText(), entry));
        int fetched = byId.size();
        changelog
                .path("histories")
                .forEach(entry -> byId.putIfAbsent(entry.path("id").asText(), entry));
        Overflow.replace(changelog, "histories", List.copyOf(byId.values()));
        return fetched == byId.size() && fetched >= changelog.path("total").asInt();
    }
}
