package io.headrace.jira.event;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.connect.data.Struct;

/** Says in the names of headers what an event did, since a name is all that Kafka's own predicates can test. */
final class EventHeaders {
    private static final List<String> STATES = List.of("priority", "status");

    private EventHeaders() {}

    static Map<String, String> of(Struct event) {
        String type = event.getString("type");
        List<String> changed = Objects.requireNonNullElse(event.<Struct>getArray("changes"), List.<Struct>of()).stream()
                .filter(EventHeaders::altersItsField)
                .map(change -> ("custom".equals(change.get("fieldType")) ? "custom." : "") + change.get("field"))
                .toList();
        List<String> names = new ArrayList<>(List.of("event." + type));
        changed.forEach(field -> names.add("changed." + field));
        STATES.stream()
                .filter(field -> event.get(field) != null)
                .filter(field -> type.equals(EventType.CREATED.label()) || changed.contains(field))
                .forEach(field -> names.add("entered." + field + "." + event.get(field)));
        Map<String, String> headers = new LinkedHashMap<>();
        names.forEach(name -> headers.put("headrace." + name, "true"));
        return headers;
    }

    /** A workflow migration logs a change from a status to itself. */
    private static boolean altersItsField(Struct change) {
        return change.get("oldId") == null || !change.get("oldId").equals(change.get("newId"));
    }
}
