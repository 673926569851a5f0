package io.headrace.jira.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.ingest.parallel.Workers;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.Needs;
import io.headrace.jira.issue.Needs.Extra;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Fetches the rest of an issue's comments, worklogs, voters and watchers, and puts them into its JSON. Jira embeds only
 * the start of such a list, or only its count. A list is compared with its own total, since the limits differ between
 * sites; a whole one costs no request.
 */
public record Overflow(Jira jira, Workers workers, Needs needs) {

    private static final int PAGE = 5000;

    /** Everything but the history, which is cheaper to complete for many issues at once. */
    public Fetched completeLists(List<FoundIssue> issues) {
        Map<Long, String> unreadable = new ConcurrentHashMap<>();
        List<Runnable> reads = new ArrayList<>();
        for (FoundIssue issue : issues) {
            for (Consumer<FoundIssue> read : readsFor(issue.json())) {
                reads.add(() -> {
                    try {
                        read.accept(issue);
                    } catch (Refusal | BrokenReply problem) {
                        unreadable.put(issue.id(), String.valueOf(problem.getMessage()));
                    }
                });
            }
        }
        workers.runAll(reads);
        return Fetched.except(issues, unreadable);
    }

    public boolean isWhole(FoundIssue issue) {
        return readsFor(issue.json()).isEmpty() && !lacksHistory(issue);
    }

    /** How many comments and worklogs the issue will hold once its lists are complete. */
    public int listEntries(FoundIssue issue) {
        JsonNode fields = issue.json().path("fields");
        return (needs.comments() ? fields.at("/comment/total").asInt() : 0)
                + (needs.worklogs() ? fields.at("/worklog/total").asInt() : 0);
    }

    public boolean lacksHistory(FoundIssue issue) {
        JsonNode changelog = issue.json().path("changelog");
        return needs.has(Extra.CHANGELOG) && (!changelog.has("histories") || isCut(changelog, "histories"));
    }

    private List<Consumer<FoundIssue>> readsFor(JsonNode json) {
        JsonNode fields = json.path("fields");
        List<Consumer<FoundIssue>> reads = new ArrayList<>();
        boolean lacksProperties = needs.has(Extra.COMMENT_PROPERTIES) && Families.lacksCommentProperties(json);
        if (needs.comments() && (isCut(fields.path("comment"), "comments") || lacksProperties)) {
            reads.add(this::readComments);
        }
        if (needs.worklogs() && isCut(fields.path("worklog"), "worklogs")) {
            reads.add(issue -> readList(issue, "worklog", "worklogs", below(issue, "worklog")));
        }
        if (needs.has(Extra.VOTERS) && fields.at("/votes/votes").asInt() > 0) {
            reads.add(issue -> readPeople(issue, "votes", "voters", below(issue, "votes")));
        }
        if (needs.has(Extra.WATCHERS) && fields.at("/watches/watchCount").asInt() > 0) {
            reads.add(issue -> readPeople(issue, "watches", "watchers", below(issue, "watchers")));
        }
        return reads;
    }

    private void readComments(FoundIssue issue) {
        List<String> expand = new ArrayList<>();
        if (needs.has(Extra.RENDERED_FIELDS)) {
            expand.add("renderedBody");
        }
        if (needs.has(Extra.COMMENT_PROPERTIES)) {
            expand.add("properties");
        }
        JiraRequest request = below(issue, "comment");
        readList(issue, "comment", "comments", expand.isEmpty() ? request : request.with("expand", expand));
    }

    private void readList(FoundIssue issue, String field, String list, JiraRequest request) {
        JsonNode holder = issue.json().path("fields").path(field);
        replace(holder, list, new CountedList(jira, request.with("maxResults", PAGE), list).read(holder.path(list)));
    }

    private void readPeople(FoundIssue issue, String field, String list, JiraRequest request) {
        try {
            JsonNode reply = jira.call(request);
            ((ObjectNode) issue.json().path("fields").path(field)).set(list, reply.path(list));
        } catch (Refusal refusal) {
            // The account may see the count and not the names.
            if (!refusal.isMissingOrForbidden()) {
                throw refusal;
            }
        }
    }

    /** Marked as bulk so that a list which Jira cannot serve sets its issue aside, and does not stall the rest. */
    private static JiraRequest below(FoundIssue issue, String resource) {
        return JiraRequest.get("/rest/api/2/issue/{}/{}", issue.id(), resource).bulk();
    }

    static boolean isCut(JsonNode holder, String list) {
        return holder.path("total").asInt() > holder.path(list).size();
    }

    static void replace(JsonNode holder, String list, List<JsonNode> rows) {
        ((ObjectNode) holder).putArray(list).addAll(rows);
    }
}
