package io.headrace.jira.client;

import io.headrace.ingest.connect.JobSettings;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Syntax;
import java.time.Duration;
import java.util.Optional;
import okhttp3.HttpUrl;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;

/** Where the site is, how to sign in and reach it, and how hard to press it. */
public final class ConnectionSettings {
    public static final String URL = "jira.url";
    static final String GATEWAY_URL = "jira.gateway.url";
    static final String MAX_CONCURRENT_REQUESTS = "max.concurrent.requests";
    static final String MAX_REQUESTS_PER_SECOND = "max.requests.per.second";
    static final String REQUEST_TIMEOUT = "request.timeout";
    static final String STALL_TIMEOUT = JobSettings.STALL_TIMEOUT;

    private static final Syntax<Double> RATE = Syntax.of("number", ConnectionSettings::rate);

    final SiteUrl url;
    final Optional<HttpUrl> gateway;
    final Credentials credentials;
    final Optional<ProxySettings> proxy;
    final TlsSettings tls;
    final Duration requestTimeout;
    private final Duration stallTimeout;
    private final int maxConcurrentRequests;
    private final Optional<Double> maxRequestsPerSecond;

    private ConnectionSettings(AbstractConfig config) {
        url = SiteUrl.of(Addresses.withoutCredentials(URL, Addresses.HTTPS.get(config, URL)));
        gateway = Addresses.find(config, GATEWAY_URL, Addresses.HTTPS);
        credentials = Credentials.from(config);
        proxy = ProxySettings.from(config);
        tls = TlsSettings.from(config);
        requestTimeout = Syntax.TIMEOUT.get(config, REQUEST_TIMEOUT);
        stallTimeout = Syntax.TIMEOUT.get(config, STALL_TIMEOUT);
        maxConcurrentRequests = Syntax.WHOLE_NUMBER.get(config, MAX_CONCURRENT_REQUESTS);
        maxRequestsPerSecond = RATE.find(config, MAX_REQUESTS_PER_SECOND);
    }

    public static ConfigDef define(ConfigDef definition) {
        SettingGroup.in(definition, "Site")
                .required(
                        URL,
                        Addresses.HTTPS,
                        "Jira URL",
                        "The site's address, Cloud or Data Center. The address of any of its pages will do.")
                .optional(
                        GATEWAY_URL,
                        Addresses.HTTPS,
                        "Cloud gateway URL",
                        "Where OAuth and scoped API tokens reach Cloud, if not at https://api.atlassian.com.");
        Credentials.define(definition);
        SettingGroup.in(definition, "Network")
                .integer(
                        MAX_CONCURRENT_REQUESTS,
                        10,
                        1,
                        256,
                        "Concurrent requests",
                        "The most requests in flight at once, for the whole connector. Tasks divide them.")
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

    public static ConnectionSettings from(AbstractConfig config) {
        return new ConnectionSettings(config);
    }

    public int maxConcurrentRequests() {
        return maxConcurrentRequests;
    }

    Duration stallTimeout() {
        return stallTimeout;
    }

    /** Whether signing in spends a refresh token, whose successor only a running task can store. */
    public boolean rotatesToken() {
        return credentials instanceof Credentials.OAuth oauth
                && oauth.refreshToken().isPresent();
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
