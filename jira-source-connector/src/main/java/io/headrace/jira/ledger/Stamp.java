package io.headrace.jira.ledger;

import java.util.Map;

/**
 * The settings in force. A page stored under others has its entries marked for what they are owed, and is rewritten
 * with the marks. So that work resumes after a crash without a position of its own.
 *
 * @param streams for each enabled stream, a hash of the settings that decide what it is sent
 * @param resends the latest request from each place that can make one
 */
public record Stamp(Map<String, Integer> streams, Map<String, Resend> resends) {
    /** The same in every JVM. */
    public int fingerprint() {
        return streams.hashCode()
                + resends.values().stream().mapToInt(Resend::mark).sum();
    }
}
