package io.headrace.jira.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.ingest.parallel.Workers;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Pager;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.Needs;
import io.headrace.jira.issue.Needs.Extra;
import io.headrace.jira.link.DevelopmentPanel;
import io.headrace.jira.link.RemoteLinks;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Fetches the rest of an issue's comments, worklogs, voters, watchers and links to code, and puts them into its JSON. Jira embeds only
 * the start of such a list, or only its count. A list that is clearly whole costs no request.
 */
public record Overflow(Jira jira, Workers workers, Needs needs) {

    private static final int PAGE = 5000;

    /** A passing fault is no reason to send an issue twice, first without its list. */
    private static final int READINGS = 2;

    private static final int SMALLEST_CAP = 20;
    private static final int CAP_STEP = 10;

    /**
     * Everything but the history, which is cheaper to complete for many issues at once. A list that fails stays as it
     * was embedded, and is noted as a gap of its issue.
     */
    public void completeLists(List<FoundIssue> issues) {
        readAll(issues, this::readsFor);
    }

    /** Completes histories, and then the remote links, of which only a whole history can say that there are none. */
    public void completeHistories(List<FoundIssue> issues) {
        new Histories(jira).complete(issues);
        if (needs.has(Extra.REMOTE_LINKS)) {
            readAll(
                    issues,
                    issue -> issue.gaps().containsKey(Gap.HISTORY) || RemoteLinks.areLogged(issue.json())
                            ? remoteLinksOf(issue)
                            : Map.of());
        }
    }

    private void readAll(List<FoundIssue> issues, Function<FoundIssue, Map<Gap, Consumer<FoundIssue>>> readsOf) {
        List<Runnable> reads = new ArrayList<>();
        for (FoundIssue issue : issues) {
            readsOf.apply(issue)
                    .forEach((gap, read) -> reads.add(() -> {
                        try {
                            Pager.startingOver(READINGS, () -> {
                                read.accept(issue);
                                return issue;
                            });
                        } catch (Refusal | BrokenReply problem) {
                            issue.noteGap(gap, String.valueOf(problem.getMessage()));
                        }
                    }));
        }
        workers.runAll(reads);
    }

    /** Whether {@link #completeLists} has anything to read. */
    public boolean lacksLists(FoundIssue issue) {
        return !readsFor(issue).isEmpty();
    }

    /** How many comments and worklogs the issue will hold once its lists are complete. */
    public int listEntries(FoundIssue issue) {
        JsonNode fields = issue.json().path("fields");
        return (needs.comments() ? fields.at("/comment/total").asInt() : 0)
                + (needs.worklogs() ? fields.at("/worklog/total").asInt() : 0);
    }

    /** The same with its history, for lists that are complete or not. */
    public int allEntries(FoundIssue issue) {
        return wantedLists(issue).entrySet().stream()
                .mapToInt(list -> Math.max(
                        list.getValue().path("total").asInt(),
                        list.getValue().path(list.getKey()).size()))
                .sum();
    }

    /** Whether a list may go on for any length, since its total counts only what is embedded. */
    public boolean hidesLength(FoundIssue issue) {
        return wantedLists(issue).entrySet().stream()
                .anyMatch(list -> isCut(
                                list.getValue(),
                                list.getKey(),
                                jira.site().isCloud() || list.getKey().equals("worklogs"))
                        && !isCut(list.getValue(), list.getKey(), false));
    }

    /** What holds each list, by the list's name. */
    private Map<String, JsonNode> wantedLists(FoundIssue issue) {
        JsonNode json = issue.json();
        Map<String, JsonNode> lists = new HashMap<>();
        if (needs.comments()) {
            lists.put("comments", json.path("fields").path("comment"));
        }
        if (needs.worklogs()) {
            lists.put("worklogs", json.path("fields").path("worklog"));
        }
        if (needs.has(Extra.CHANGELOG)) {
            lists.put("histories", json.path("changelog"));
        }
        return lists;
    }

    public boolean lacksHistory(FoundIssue issue) {
        JsonNode changelog = issue.json().path("changelog");
        return needs.has(Extra.CHANGELOG)
                && (!changelog.has("histories")
                        || isCut(changelog, "histories", jira.site().isCloud()));
    }

    private Map<Gap, Consumer<FoundIssue>> readsFor(FoundIssue found) {
        JsonNode json = found.json();
        JsonNode fields = json.path("fields");
        Map<Gap, Consumer<FoundIssue>> reads = new EnumMap<>(Gap.class);
        boolean lacksProperties = needs.has(Extra.COMMENT_PROPERTIES) && Families.lacksCommentProperties(json);
        if (needs.comments()
                && (isCut(fields.path("comment"), "comments", jira.site().isCloud()) || lacksProperties)) {
            reads.put(Gap.COMMENTS, this::readComments);
        }
        if (needs.worklogs() && isCut(fields.path("worklog"), "worklogs", true)) {
            reads.put(Gap.WORKLOGS, issue -> readList(issue, "worklog", "worklogs", below(issue, "worklog")));
        }
        if (needs.has(Extra.VOTERS) && fields.at("/votes/votes").asInt() > 0) {
            reads.put(Gap.VOTERS, issue -> readPeople(issue, "votes", "voters", below(issue, "votes")));
        }
        if (needs.has(Extra.WATCHERS) && fields.at("/watches/watchCount").asInt() > 0) {
            reads.put(Gap.WATCHERS, issue -> readPeople(issue, "watches", "watchers", below(issue, "watchers")));
        }
        if (needs.has(Extra.REMOTE_LINKS) && !lacksHistory(found) && RemoteLinks.areLogged(json)) {
            reads.putAll(remoteLinksOf(found));
        }
        if (needs.has(Extra.DEVELOPMENT) && DevelopmentPanel.showsActivity(json)) {
            ObjectNode holder = DevelopmentPanel.holderIn(json);
            reads.put(Gap.DEVELOPMENT, issue -> DevelopmentPanel.read(jira, issue.id(), holder));
        }
        return reads;
    }

    private Map<Gap, Consumer<FoundIssue>> remoteLinksOf(FoundIssue found) {
        ObjectNode holder = RemoteLinks.holderIn(found.json());
        return Map.of(Gap.REMOTE_LINKS, issue -> RemoteLinks.read(jira, issue.id(), holder));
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

    /** Marked as bulk so that a list which Jira cannot serve does not stall the rest. */
    private static JiraRequest below(FoundIssue issue, String resource) {
        return JiraRequest.get("/rest/api/2/issue/{}/{}", issue.id(), resource).bulk();
    }

    /**
     * Where Jira caps a list, its total may count only what is embedded. Its maxResults does not give the cap away,
     * since a short list has its own length there too. Every known cap is a multiple of ten, from 20 up.
     */
    private static boolean isCut(JsonNode holder, String list, boolean capped) {
        int size = holder.path(list).size();
        boolean fullPage = size >= SMALLEST_CAP
                && size % CAP_STEP == 0
                && size >= holder.path("maxResults").asInt();
        return holder.path("total").asInt() > size || (capped && fullPage);
    }

    static void replace(JsonNode holder, String list, List<JsonNode> rows) {
        ((ObjectNode) holder).putArray(list).addAll(rows);
    }
}
