package io.headrace.sandbox.jira;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.sandbox.cluster.Message;
import io.headrace.sandbox.cluster.Topic;
import io.headrace.simulator.jira.Comment;
import io.headrace.simulator.jira.IssueTruth;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Worklog;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * How a compacted {@code issues} topic differs from the site.
 *
 * @param lost issues that the topic lacks, or holds in an older state
 * @param leftOver issues in the topic that the site no longer has
 */
public record Mirror(List<Long> lost, List<Long> leftOver) {
    public static Mirror of(Topic issues, JiraSimulator jira) {
        Map<Long, Facts> sent = new HashMap<>();
        issues.compacted().forEach((key, value) -> sent.put(key.path("id").asLong(), Facts.of(value)));
        List<Long> lost = new ArrayList<>();
        for (IssueTruth issue : jira.truth().issues()) {
            if (!Facts.of(issue).equals(sent.remove(issue.id()))) {
                lost.add(issue.id());
            }
        }
        return new Mirror(lost, List.copyOf(sent.keySet()));
    }

    /** The records that say nothing new: each is the same as the one before it under its key. */
    public static List<Message> repeats(Topic topic) {
        Map<JsonNode, Message> latest = new HashMap<>();
        List<Message> repeats = new ArrayList<>();
        for (Message message : topic.messages()) {
            Message before = latest.put(message.key(), message);
            if (before != null
                    && Arrays.equals(before.raw().value(), message.raw().value())) {
                repeats.add(message);
            }
        }
        return repeats;
    }

    public boolean isExact() {
        return lost.isEmpty() && leftOver.isEmpty();
    }

    record Facts(String key, String summary, String status, long updated, Set<Long> comments, Set<Long> worklogs) {
        static Facts of(IssueTruth issue) {
            return new Facts(
                    issue.key(),
                    issue.summary(),
                    issue.status(),
                    issue.updated().toEpochMilli(),
                    issue.comments().stream().map(Comment::id).collect(Collectors.toSet()),
                    issue.worklogs().stream().map(Worklog::id).collect(Collectors.toSet()));
        }

        static Facts of(JsonNode record) {
            return new Facts(
                    record.path("key").asText(),
                    record.path("summary").asText(),
                    record.path("status").asText(),
                    record.path("updateDate").asLong(),
                    ids(record.path("comments")),
                    ids(record.path("worklog")));
        }

        private static Set<Long> ids(JsonNode rows) {
            return rows.valueStream().map(row -> row.path("id").asLong()).collect(Collectors.toSet());
        }
    }
}
