package io.headrace.mirror.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.headrace.mirror.codec.Delta;
import io.headrace.mirror.offsets.OffsetFormat;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * A page as it is stored. A large one has only its changes since a snapshot in its own offset, so that an edit
 * rewrites little.
 *
 * @param inherited whether an earlier task wrote it
 */
record StoredPage(Map<String, Object> offset, Snapshot snapshot, boolean inherited) {
    static final StoredPage NOTHING = new StoredPage(Map.of(), Snapshot.NONE, false);

    /** The field that holds the bulk of a page, in Base64. */
    static final String ENTRIES = "entries";

    static final String SNAPSHOT = "snapshot";

    /** Names a snapshot that the page is about to rest on, or no longer does, so that a crash leaves none behind. */
    private static final String SPARE = "spare";

    private static final String CHANGES = "changes";
    private static final int MOST_REWRITTEN_CHARACTERS = 12_000;

    /** A large page's entries at some moment, in an offset of their own. It is named by its content, and never changes. */
    record Snapshot(String name, String entries) {
        static final Snapshot NONE = new Snapshot("", "");

        static Snapshot of(String entries) {
            return new Snapshot(UUID.nameUUIDFromBytes(entries.getBytes(UTF_8)).toString(), entries);
        }

        boolean exists() {
            return !name.isEmpty();
        }

        Map<String, Object> toOffset() {
            return OffsetFormat.versioned(Map.of(ENTRIES, entries));
        }
    }

    /** @param whole the offset as if there were no snapshots */
    static StoredPage of(Map<String, Object> whole, Snapshot snapshot, String spare, boolean inherited) {
        if (!snapshot.exists() && spare.isEmpty()) {
            return new StoredPage(whole, snapshot, inherited);
        }
        Map<String, Object> offset = new HashMap<>(whole.isEmpty() ? OffsetFormat.versioned(whole) : whole);
        if (snapshot.exists()) {
            offset.put(SNAPSHOT, snapshot.name());
            if (offset.remove(ENTRIES) instanceof String entries) {
                offset.put(CHANGES, Delta.between(snapshot.entries(), entries));
            }
        }
        if (!spare.isEmpty()) {
            offset.put(SPARE, spare);
        }
        return new StoredPage(offset, snapshot, inherited);
    }

    /** The offset as if there were no snapshots. */
    Map<String, Object> whole() {
        if (!offset.containsKey(SNAPSHOT) && !offset.containsKey(SPARE)) {
            return offset;
        }
        Map<String, Object> whole = new HashMap<>(offset);
        whole.keySet().removeAll(Set.of(SNAPSHOT, SPARE));
        if (whole.remove(CHANGES) instanceof String changes && snapshot.exists()) {
            whole.put(ENTRIES, Delta.apply(snapshot.entries(), changes));
        }
        return whole;
    }

    /** Whether a snapshot is stored that the page does not need, as after a stop part of the way through a move. */
    boolean isBetweenSnapshots() {
        return !spare().isEmpty() || (snapshot.exists() && !offset.containsKey(CHANGES));
    }

    /** Empty if there is none. */
    String spare() {
        return text(offset, SPARE);
    }

    /** The snapshot of the page's entries to move on to, if the changes have grown large or the page has shrunk to half. */
    Optional<Snapshot> successor(String entries) {
        int base = snapshot.entries().length();
        boolean outgrown = snapshot.exists()
                ? text(offset, CHANGES).length() > Math.min(MOST_REWRITTEN_CHARACTERS, base / 4)
                        || entries.length() < base / 2
                : entries.length() > MOST_REWRITTEN_CHARACTERS;
        if (!outgrown) {
            return Optional.empty();
        }
        return Optional.of(entries.length() > MOST_REWRITTEN_CHARACTERS ? Snapshot.of(entries) : Snapshot.NONE);
    }

    long size() {
        return sizeOf(offset) + snapshot.entries().length();
    }

    static long sizeOf(Map<String, Object> offset) {
        return offset.values().stream()
                .mapToLong(value -> value instanceof String text ? text.length() : 0)
                .sum();
    }

    static String text(Map<String, Object> offset, String field) {
        return offset.get(field) instanceof String text ? text : "";
    }
}
