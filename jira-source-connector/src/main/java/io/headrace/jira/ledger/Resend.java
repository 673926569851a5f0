package io.headrace.jira.ledger;

import java.time.Instant;

/** A request to send again the issues updated between two times, both inclusive. Each id is served once. */
public record Resend(String id, Instant from, Instant to) {
    public boolean isUnlimited() {
        return from.equals(Instant.MIN) && to.equals(Instant.MAX);
    }

    int mark() {
        return id.hashCode();
    }

    boolean covers(Entry entry) {
        return !entry.updated().isBefore(from) && !entry.updated().isAfter(to);
    }
}
