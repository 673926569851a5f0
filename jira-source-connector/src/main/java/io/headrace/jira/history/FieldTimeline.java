package io.headrace.jira.history;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The values that a field with a single value has had. They are replayed backwards from the present one, so they are
 * right even where an import left out the start of the history.
 */
public final class FieldTimeline {
    private final NavigableMap<Integer, Change> byOrdinal = new TreeMap<>();
    private final @Nullable String present;

    /**
     * Takes an issue's whole history.
     *
     * @param isOfField picks the field's changes
     * @param present its text in the issue, masked as the changes are
     * @param updated the date of that issue. A long history is read afterwards, and may go further
     */
    public FieldTimeline(
            List<Change> history, Predicate<Change> isOfField, @Nullable String present, @Nullable Instant updated) {
        history.stream().filter(isOfField).forEach(change -> byOrdinal.put(change.ordinal(), change));
        Change last = byOrdinal.isEmpty() ? null : byOrdinal.lastEntry().getValue();
        Instant changed = last == null ? null : last.created();
        this.present = last != null && changed != null && updated != null && changed.isAfter(updated)
                ? last.toText()
                : present;
    }

    /** The text once this many of the history's changes were made; with 0, at the creation. */
    public @Nullable String after(int changes) {
        Map.Entry<Integer, Change> next = byOrdinal.ceilingEntry(changes);
        return next == null ? present : next.getValue().fromString();
    }

    /** The text just after an entry of the history, given as its changes. */
    public @Nullable String after(List<Change> entry) {
        int end = entry.get(entry.size() - 1).ordinal() + 1;
        Map.Entry<Integer, Change> last = byOrdinal.lowerEntry(end);
        return last != null && last.getKey() >= entry.get(0).ordinal()
                ? last.getValue().toText()
                : after(end);
    }
}
