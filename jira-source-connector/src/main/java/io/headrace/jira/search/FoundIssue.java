package io.headrace.jira.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.row.Numbers;
import io.headrace.jira.row.Times;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** An issue as Jira returned it, with whatever was selected. */
public record FoundIssue(long id, JsonNode json) {
    static FoundIssue of(JsonNode json) {
        Long id = Numbers.int64(json.path("id"));
        if (id == null) {
            throw new BrokenReply("an issue in the reply has no id");
        }
        return new FoundIssue(id, json);
    }

    static List<FoundIssue> allIn(JsonNode reply) {
        List<FoundIssue> issues = new ArrayList<>();
        BrokenReply.requireArray(reply, "/issues").forEach(json -> issues.add(of(json)));
        return issues;
    }

    public static List<Long> ids(List<FoundIssue> issues) {
        return issues.stream().map(FoundIssue::id).toList();
    }

    public boolean isDated() {
        return json.path("fields").has("updated");
    }

    /** The epoch stands in for a date that is missing or absurd, so that every issue can be compared. */
    public Instant updated() {
        return date("updated");
    }

    /** Frees the JSON, which is many times the size of its text, whoever still holds this issue. */
    public void discard() {
        ((ObjectNode) json).removeAll();
    }

    Instant created() {
        return date("created");
    }

    String key() {
        return BrokenReply.requireText(json, "/key");
    }

    private Instant date(String field) {
        Instant date = Times.instant(json.path("fields").path(field));
        return date == null ? Instant.EPOCH : date;
    }
}
