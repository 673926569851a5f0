package io.headrace.jira.catalogue;

import io.headrace.jira.stream.Removal;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/**
 * What the connector's general settings ask of the catalogue.
 *
 * @param once whether to load once, and then read only on a schedule or trigger
 * @param updates whether a row that changes is sent again, and one that goes is removed
 * @param tombstoned the reasons for which a row that went gets a tombstone
 * @param releasedUntil until when a mass of rows that went gets its tombstones too
 * @param resendId each new one has every row sent again
 */
public record CatalogueRules(
        boolean once,
        boolean updates,
        Set<Removal> tombstoned,
        Optional<Instant> releasedUntil,
        Optional<String> resendId) {
    CatalogueRules withUpdates(boolean other) {
        return new CatalogueRules(once, other, tombstoned, releasedUntil, resendId);
    }

    boolean tombstones(Removal reason) {
        return updates && tombstoned.contains(reason);
    }
}
