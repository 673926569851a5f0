package io.headrace.jira.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.ingest.metrics.Metrics;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;
import okhttp3.HttpUrl;

/** The parts that all of one client's requests go through. */
record Wire(SharedAuthState worker, Gate gate, Transport transport, Retries retries, Duration patience) {

    static Wire open(
            ConnectionSettings settings,
            SharedAuthState worker,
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

    /** A request made before there is a session, whose {@link Rejection} is the caller's to judge. */
    <T> T call(JiraRequest request, HttpUrl base, Authorization authorization, Function<JsonNode, T> reader) {
        return retries.run(
                request,
                Priority.URGENT,
                false,
                attempt -> reader.apply(transport.json(request.against(base), attempt, authorization)));
    }

    Instant now() {
        return transport.clock().now();
    }
}
