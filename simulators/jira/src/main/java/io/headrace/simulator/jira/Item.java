package io.headrace.simulator.jira;

import java.util.HashMap;
import java.util.Map;

/**
 * One stored thing. The parent is the id of what it belongs to, or 0. A removed item is no longer listed, but issues
 * that cannot do without it still show it.
 */
public record Item(long id, String label, long parent, Map<String, Object> attributes, boolean removed) {
    static Item of(long id, String label, long parent, Object... pairs) {
        Map<String, Object> attributes = new HashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            attributes.put((String) pairs[i], pairs[i + 1]);
        }
        return new Item(id, label, parent, Map.copyOf(attributes), false);
    }

    /** The attribute as text, empty if it is not set. */
    public String text(String attribute) {
        return attributes.getOrDefault(attribute, "").toString();
    }

    public boolean is(String attribute) {
        return Boolean.TRUE.equals(attributes.get(attribute));
    }

    public long number(String attribute) {
        return ((Number) attributes.getOrDefault(attribute, 0)).longValue();
    }

    String idText() {
        return Long.toString(id);
    }
}
