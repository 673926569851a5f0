package io.headrace.mirror.ledger;

import java.time.Instant;
import java.util.Set;

/**
 * A request to send again the entries updated between two times, both inclusive. Each id is served once.
 *
 * @param streams those to send; empty for all
 */
public record Resend(String id, Instant from, Instant to, Set<String> streams) {
    public Resend(String id, Instant from, Instant to) {
        this(id, from, to, Set.of());
    }

    public boolean concerns(String stream) {
        return streams.isEmpty() || streams.contains(stream);
    }

    public boolean isUnlimited() {
        return from.equals(Instant.MIN) && to.equals(Instant.MAX);
    }

    boolean covers(Instant updated) {
        return !updated.isBefore(from) && !updated.isAfter(to);
    }
}
