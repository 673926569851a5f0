package io.headrace.jira.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Words the periods of an issue's status as its stays in each status. */
public final class StatusPeriods {

    public static final List<String> FIELDS =
            List.of("status", "created", "resolutiondate", "statuscategorychangedate");

    private static final String NOT_IN_HISTORY = "status:not_in_history";

    private StatusPeriods() {}

    /** One object for each stay, oldest first. Every issue has one, even if it does not show its status. */
    public static List<JsonNode> of(List<Period> periods, JsonNode created) {
        List<JsonNode> stays = new ArrayList<>();
        for (Period period :
                periods.isEmpty() ? List.of(Period.from(Moment.creation(created), new Value(null, null))) : periods) {
            Moment end = period.end();
            Value status = end == null ? period.value() : period.first();
            ObjectNode stay = JsonNodeFactory.instance
                    .objectNode()
                    .put("sequence", stays.size())
                    .put("statusId", status.id())
                    .put("status", status.text())
                    .put("warning", period.inferred() ? NOT_IN_HISTORY : null)
                    .set("start", period.start().date());
            if (end != null) {
                stay.set("end", end.date());
                Instant from = period.start().time();
                Instant to = end.time();
                // An imported issue can have history from before its creation, which gives no duration.
                if (!period.inferred() && from != null && to != null && !to.isBefore(from)) {
                    stay.put("seconds", Duration.between(from, to).toSeconds());
                }
            }
            stays.add(stay);
        }
        return stays;
    }

    /** What a stay's row must warn of, if anything. */
    public static Optional<String> warning(JsonNode period) {
        return Optional.ofNullable(period.path("warning").textValue());
    }
}
