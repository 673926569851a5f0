package io.headrace.jira.history;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A field's value, or one element of its list, with {@code personal.data} applied. */
public record Value(@Nullable String id, @Nullable String text) {

    /** A list of the one value, which is empty if nothing is known of it. */
    public static List<Value> of(@Nullable String id, @Nullable String text) {
        return id == null && text == null ? List.of() : List.of(new Value(id, text));
    }

    /** By id, since names change without a trace; by text where either has no id. */
    boolean isSame(Value other) {
        return (id != null && other.id != null) ? id.equals(other.id) : hasTextOf(other);
    }

    boolean hasTextOf(Value other) {
        return text != null && text.equals(other.text);
    }

    /** This value, with what it lacks taken from an earlier sight of it. */
    Value or(Value earlier) {
        return new Value(id != null ? id : earlier.id, text != null ? text : earlier.text);
    }
}
