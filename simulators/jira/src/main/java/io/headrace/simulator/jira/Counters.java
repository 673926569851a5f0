package io.headrace.simulator.jira;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What clients have asked of a site. Endpoints are named as in {@code search/jql} or {@code issue/{id}/comment}. */
public final class Counters {
    private final Map<String, Long> byEndpoint = new TreeMap<>();
    private int inFlight;
    private int peakInFlight;
    private int failedLogins;
    private long points;
    private long throttled;
    private final List<Delay> delays = new ArrayList<>();

    /** The time that the latency model gave one request, by the machine's clock. */
    public record Delay(Instant start, Instant end) {}

    Counters() {}

    public synchronized long requests() {
        return byEndpoint.values().stream().mapToLong(Long::longValue).sum();
    }

    public synchronized long requests(String endpoint) {
        return byEndpoint.getOrDefault(endpoint, 0L);
    }

    public synchronized Map<String, Long> byEndpoint() {
        return new TreeMap<>(byEndpoint);
    }

    public synchronized int peakInFlight() {
        return peakInFlight;
    }

    public synchronized int failedLogins() {
        return failedLogins;
    }

    /** The hourly points charged to OAuth clients, over all hours. */
    public synchronized long points() {
        return points;
    }

    /** The requests that a rate limit refused. */
    public synchronized long throttled() {
        return throttled;
    }

    /** Those of the other requests. */
    public synchronized List<Delay> delays() {
        return List.copyOf(delays);
    }

    public synchronized void reset() {
        throttled = 0;
        delays.clear();
        byEndpoint.clear();
        peakInFlight = inFlight;
        failedLogins = 0;
        points = 0;
    }

    synchronized void begin(String endpoint) {
        byEndpoint.merge(endpoint, 1L, Long::sum);
        inFlight++;
        peakInFlight = Math.max(peakInFlight, inFlight);
    }

    synchronized void answered(int status, Instant arrived, Duration latency) {
        if (status == 429) {
            throttled++;
        } else if (!latency.isZero()) {
            delays.add(new Delay(arrived, arrived.plus(latency)));
        }
    }

    synchronized void end() {
        inFlight--;
    }

    synchronized void loginFailed() {
        failedLogins++;
    }

    synchronized void charged(int cost) {
        points += cost;
    }
}
