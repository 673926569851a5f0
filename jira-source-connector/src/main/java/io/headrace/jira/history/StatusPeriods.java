package io.headrace.jira.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.json.Text;
import io.headrace.jira.json.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the changes of an issue's status into its stays in each status. */
public final class StatusPeriods {
    public static final List<String> FIELDS =
            List.of("status", "created", "resolutiondate", "statuscategorychangedate");

    private static final String NOT_IN_HISTORY = "status:not_in_history";

    private StatusPeriods() {}

    /**
     * One object for each stay, oldest first.
     *
     * @param fields the fields, with those in {@link #FIELDS}
     */
    public static List<JsonNode> of(List<Change> changes, JsonNode fields) {
        JsonNode current = fields.path("status");
        JsonNode start = fields.path("created");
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
        if (!moves.isEmpty() && (current.hasNonNull("id") || current.hasNonNull("name"))) {
            endInPresentStatus(periods, open, fields);
        }
        return periods;
    }

    /** What a stay's row must warn of, if anything. */
    public static Optional<String> warning(JsonNode period) {
        return Optional.ofNullable(period.path("warning").textValue());
    }

    /** Imports, scripts and workflow migrations can change a status and log nothing. */
    private static void endInPresentStatus(List<JsonNode> periods, ObjectNode last, JsonNode fields) {
        String id = Text.of(fields.at("/status/id"));
        String name = Text.of(fields.at("/status/name"));
        String loggedId = Text.of(last.path("statusId"));
        boolean logged = (id != null && loggedId != null)
                ? id.equals(loggedId)
                : last.path("status").asText("").equalsIgnoreCase(name);
        if (logged) {
            last.put("statusId", id != null ? id : loggedId)
                    .put("status", name != null ? name : Text.of(last.path("status")));
            return;
        }
        JsonNode moved = lastSignOfAMove(last.path("start"), fields);
        last.put("warning", NOT_IN_HISTORY).set("end", moved);
        periods.add(period(periods.size(), id, name, moved).put("warning", NOT_IN_HISTORY));
    }

    /** Not {@code updated}, which would move the stay at every edit. */
    private static JsonNode lastSignOfAMove(JsonNode lastLogged, JsonNode fields) {
        return Stream.of(lastLogged, fields.path("resolutiondate"), fields.path("statuscategorychangedate"))
                .max(Comparator.comparing(Times::instant, Comparator.nullsFirst(Comparator.naturalOrder())))
                .orElseThrow();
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
