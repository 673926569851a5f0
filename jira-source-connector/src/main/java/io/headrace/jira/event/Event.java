package io.headrace.jira.event;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.history.Change;
import io.headrace.mirror.row.RowKey;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/**
 * One thing that happened to an issue.
 *
 * @param number tells it from the issue's other events of its type
 * @param actor a user object as Jira sent it, or a missing node
 * @param changes those of an edit
 */
record Event(EventType type, Instant time, long number, JsonNode actor, List<Change> changes) {
    static final Comparator<Event> IN_ORDER =
            comparing(Event::time).thenComparingLong(Event::number).thenComparing(Event::type);

    RowKey key() {
        return RowKey.of(time.toEpochMilli(), type.code, number);
    }

    /** The text in a record's key, such as {@code updated:10023}. */
    static String nameOf(RowKey key) {
        EventType type = EventType.of((Long) key.parts().get(1));
        return type.label() + ":" + key.parts().get(2);
    }

    ObjectNode toJson(long issueId) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("issueId", issueId)
                .put("type", type.label())
                .put("time", time.toString());
        if (type == EventType.UPDATED || type == EventType.COMMENTED) {
            json.put("id", number);
        }
        if (type != EventType.DELETED) {
            json.putArray("changes").addAll(changes.stream().map(Change::toJson).toList());
        }
        return json.set("actor", actor);
    }
}
