package io.headrace.mirror.ledger;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What the source said of an object, beside its rows.
 *
 * @param updated the date of its last edit; the epoch if the source keeps none
 * @param folder what holds it in the source, such as a project; empty if unknown. Only id pages store it
 * @param parents the ids of the lists that show it. Only hashed buckets store them
 * @param withheld a hash of the parts that privacy settings keep back, or 0 if there are none
 * @param due when it will change without an edit, if that is known. Only id pages store it
 */
public record Version(Instant updated, String folder, List<Long> parents, int withheld, Optional<Instant> due) {

    public static final Version UNKNOWN = listedUnder(List.of());

    public Version(Instant updated, String folder, List<Long> parents, int withheld) {
        this(updated, folder, parents, withheld, Optional.empty());
    }

    public static Version listedUnder(List<Long> parents) {
        return new Version(Instant.EPOCH, "", parents, 0);
    }
}
