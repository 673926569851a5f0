package io.headrace.sandbox.quickstart;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.sandbox.cluster.Message;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Puts a record into one line for people: its topic, its operation, and the gist of it. */
final class RecordLine {
    private static final int MOST_COLUMNS = 6;
    private static final int MOST_CHARACTERS = 60;

    private RecordLine() {}

    static String of(Message message) {
        JsonNode value = message.value();
        boolean isEvent = value.has("changes") && value.has("type");
        String operation =
                isEvent ? value.path("type").asText() : message.headers().getOrDefault("headrace.op", "row");
        String gist;
        if (message.isTombstone()) {
            gist = columns(message.key()) + "  tombstone ("
                    + message.headers().getOrDefault("headrace.delete.reason", "gone") + ")";
        } else if (isEvent) {
            gist = event(value);
        } else {
            gist = value.has("key") && value.has("summary") ? issue(value) : columns(value);
        }
        return "  %-18s %-9s %s".formatted(message.raw().topic(), operation, gist);
    }

    private static String issue(JsonNode issue) {
        return "%s  [%s]  %s"
                .formatted(text(issue.path("key")), text(issue.path("status")), text(issue.path("summary")));
    }

    private static String event(JsonNode event) {
        String issue = event.hasNonNull("issueKey") ? text(event.path("issueKey")) : "id=" + event.path("issueId");
        Stream<String> changes = event.path("changes")
                .valueStream()
                .map(change -> "%s: %s -> %s"
                        .formatted(
                                text(change.path("field")),
                                text(change.path("oldValue")),
                                text(change.path("newValue"))));
        return (issue + "  " + changes.collect(joining(", "))).strip();
    }

    private static String columns(JsonNode row) {
        if (!row.isObject()) {
            return text(row);
        }
        List<String> shown = row.properties().stream()
                .filter(column -> column.getValue().isValueNode())
                .limit(MOST_COLUMNS)
                .map(RecordLine::column)
                .toList();
        int others = row.size() - shown.size();
        return String.join("  ", shown) + (others == 0 ? "" : "  (and " + others + " more)");
    }

    private static String column(Map.Entry<String, JsonNode> column) {
        return column.getKey() + "=" + text(column.getValue());
    }

    private static String text(JsonNode value) {
        return oneLine(value.asText("none"));
    }

    static String oneLine(String text) {
        String line = text.replaceAll("[\\s\\p{Cc}]+", " ");
        return line.length() <= MOST_CHARACTERS ? line : line.substring(0, MOST_CHARACTERS) + "...";
    }
}
