package io.headrace.jira.client;

import io.headrace.ingest.metrics.Metrics;
import java.time.Duration;
import java.time.Instant;

/** The parts that all of one client's requests go through. */
record Wire(Worker worker, Gate gate, Transport transport, Retries retries, Duration patience) {

    static Wire open(
            ConnectionSettings settings,
            Worker worker,
            Gate gate,
            Duration timeout,
            Duration patience,
            Metrics metrics) {
        return new Wire(
                worker,
                gate,
                new Transport(settings, worker, gate, timeout, metrics),
                new Retries(gate, worker.timing, patience, metrics),
                patience);
    }

    Instant now() {
        return transport.clock().now();
    }
}
