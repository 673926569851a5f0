package io.headrace.jira.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.json.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the changes of an issue's status into its stays in each status. */
public final class StatusPeriods {
    private StatusPeriods() {}

    /**
     * One object for each stay, oldest first.
     *
     * @param current the issue's {@code status}
     * @param start the issue's {@code created}
     */
    public static List<JsonNode> of(List<Change> changes, JsonNode current, JsonNode start) {
        // A workflow migration logs a change from a status to itself, which does not end a stay.
        List<Change> moves = changes.stream()
                .filter(change -> change.isOfStatus()
                        && (change.to() == null || !change.to().equals(change.from())))
                .toList();

        ObjectNode open = moves.isEmpty()
                ? period(
                        0, current.path("id").asText(null), current.path("name").asText(null), start)
                : period(0, moves.get(0).from(), moves.get(0).fromString(), start);
        List<JsonNode> periods = new ArrayList<>(List.of(open));
        for (Change move : moves) {
            JsonNode moved = move.history().path("created");
            close(open, moved);
            open = period(periods.size(), move.to(), move.toText(), moved);
            periods.add(open);
        }
        return periods;
    }

    private static ObjectNode period(int sequence, @Nullable String statusId, @Nullable String name, JsonNode start) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("sequence", sequence)
                .put("statusId", statusId)
                .put("status", name)
                .set("start", start);
    }

    /** An imported issue can have history from before its creation, which gives no duration. */
    private static void close(ObjectNode period, JsonNode end) {
        period.set("end", end);
        Instant from = Times.instant(period.path("start"));
        Instant to = Times.instant(end);
        if (from != null && to != null && !to.isBefore(from)) {
            period.put("seconds", Duration.between(from, to).toSeconds());
        }
    }
}
