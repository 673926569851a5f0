package io.headrace.mirror.ledger;

import java.time.Instant;

/** A request to send again the entries updated between two times, both inclusive. Each id is served once. */
public record Resend(String id, Instant from, Instant to) {
    public boolean isUnlimited() {
        return from.equals(Instant.MIN) && to.equals(Instant.MAX);
    }

    boolean covers(Instant updated) {
        return !updated.isBefore(from) && !updated.isAfter(to);
    }
}
