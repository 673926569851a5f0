package io.headrace.jira.client.http;

import io.headrace.ingest.connect.JobSettings;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Syntax;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;

/** How requests travel: the proxy, TLS, timeouts, and the limits on their number and rate. */
public final class NetworkSettings {
    static final String REQUEST_TIMEOUT = "request.timeout";
    private static final String MAX_CONCURRENT_REQUESTS = "max.concurrent.requests";
    private static final String MAX_REQUESTS_PER_SECOND = "max.requests.per.second";

    private static final Duration LONGEST_OUTAGE = Duration.ofHours(24);
    private static final Syntax<Double> RATE = Syntax.of("number", NetworkSettings::rate);

    final Optional<ProxySettings> proxy;
    final TlsSettings tls;
    final Duration requestTimeout;
    final Duration stallTimeout;
    private final int maxConcurrentRequests;
    private final Optional<Double> maxRequestsPerSecond;

    private NetworkSettings(AbstractConfig config) {
        proxy = ProxySettings.from(config);
        tls = TlsSettings.from(config);
        requestTimeout = Syntax.TIMEOUT.get(config, REQUEST_TIMEOUT);
        // The setting's default is for Kafka. An upgrade of Jira takes longer.
        boolean given = !Objects.toString(config.originals().get(JobSettings.STALL_TIMEOUT), "")
                .isBlank();
        stallTimeout = given ? Syntax.TIMEOUT.get(config, JobSettings.STALL_TIMEOUT) : LONGEST_OUTAGE;
        maxConcurrentRequests = Syntax.WHOLE_NUMBER.get(config, MAX_CONCURRENT_REQUESTS);
        maxRequestsPerSecond = RATE.find(config, MAX_REQUESTS_PER_SECOND);
    }

    public static ConfigDef define(ConfigDef definition) {
        SettingGroup.in(definition, "Network")
                .integer(
                        MAX_CONCURRENT_REQUESTS,
                        10,
                        1,
                        256,
                        "Concurrent requests",
                        "The most requests in flight at once, for the whole connector. Tasks divide them."
                                + " No more tasks than this run, whatever `tasks.max` says.")
                .optional(
                        MAX_REQUESTS_PER_SECOND,
                        RATE,
                        "Requests per second",
                        "The most requests started in a second, for the whole connector; it may be a fraction. By"
                                + " default only Jira's own limits apply.")
                .defaulted(
                        REQUEST_TIMEOUT,
                        Syntax.TIMEOUT,
                        "2m",
                        "Request timeout",
                        "How long one request and its whole reply may take before it is sent again.");
        return TlsSettings.define(ProxySettings.define(definition));
    }

    public static NetworkSettings from(AbstractConfig config) {
        return new NetworkSettings(config);
    }

    public int maxConcurrentRequests() {
        return maxConcurrentRequests;
    }

    /** The least time between two requests of a client that has this many of the connector's slots. */
    Duration spacing(int slots) {
        return maxRequestsPerSecond
                .map(rate -> Duration.ofNanos((long) Math.ceil(1e9 * maxConcurrentRequests / (rate * slots))))
                .orElse(Duration.ZERO);
    }

    private static double rate(String text) {
        if (!text.matches("\\d*\\.?\\d+") || Double.parseDouble(text) < 0.01) {
            throw new IllegalArgumentException("Give a number from 0.01 up, or leave it out for no limit.");
        }
        return Double.parseDouble(text);
    }
}
