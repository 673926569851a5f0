package io.headrace.jethro.lineage;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import org.apache.kafka.common.config.types.Password;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** POSTs events, following no redirect. A failure is logged and stops no import: the status topic has the event too. */
public final class LineageEndpoint {
    private static final Logger LOG = LoggerFactory.getLogger(LineageEndpoint.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final RetryPolicy<Integer> RETRIES = RetryPolicy.<Integer>builder()
            .handle(IOException.class)
            .handleResultIf(status -> status == 429 || status >= 500)
            .withBackoff(Duration.ofMillis(250), Duration.ofSeconds(1))
            .withMaxRetries(2)
            .build();

    private final URI url;
    private final Optional<Password> apiKey;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(TIMEOUT)
            .build();

    private LineageEndpoint(URI url, Optional<Password> apiKey) {
        this.url = url;
        this.apiKey = apiKey;
    }

    public static Optional<LineageEndpoint> of(LineageSettings settings) {
        return settings.endpoint().map(url -> new LineageEndpoint(url, settings.apiKey()));
    }

    public void post(String event) {
        var request = HttpRequest.newBuilder(url)
                .timeout(TIMEOUT)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(event));
        apiKey.ifPresent(key -> request.header("Authorization", "Bearer " + key.value()));
        try {
            int status = Failsafe.with(RETRIES).get(() -> send(request.build()));
            if (status >= 300) {
                LOG.warn(
                        "{} answered a lineage event with HTTP {}. Check {} and {}",
                        url.getHost(),
                        status,
                        LineageSettings.URL,
                        LineageSettings.API_KEY);
            }
        } catch (FailsafeException e) {
            LOG.warn("Could not post a lineage event to {}: {}", url.getHost(), String.valueOf(e.getCause()));
        }
    }

    /** The body is left unread, as the timeout does not cover it. */
    private int send(HttpRequest request) throws IOException, InterruptedException {
        var response = http.send(request, HttpResponse.BodyHandlers.ofInputStream());
        response.body().close();
        return response.statusCode();
    }
}
