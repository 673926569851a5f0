package io.headrace.sandbox.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import org.jspecify.annotations.Nullable;

/** A worker's REST API. Requests that meet a rebalance are repeated. */
public final class Rest {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final URI url;

    Rest(URI url) {
        this.url = url;
    }

    /** The worker answered with an error. */
    public static final class Refused extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final int status;

        Refused(HttpResponse<String> response) {
            super(response.request() + " answered " + response.statusCode() + ": " + response.body());
            this.status = response.statusCode();
        }

        public int status() {
            return status;
        }
    }

    public URI url() {
        return url;
    }

    public JsonNode get(String path) {
        return send("GET", path, null);
    }

    /** Sends {@code body} as JSON, and throws {@link Refused} unless the answer is a success. */
    public JsonNode send(String method, String path, @Nullable Object body) {
        HttpResponse<String> response = Wait.patiently(method + " " + path + " to get past a rebalance")
                .until(() -> exchange(method, path, body), answer -> !metRebalance(answer));
        if (response.statusCode() >= 300) {
            throw new Refused(response);
        }
        try {
            return JSON.readTree(response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    HttpResponse<String> exchange(String method, String path, @Nullable Object body)
            throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(url.resolve(path))
                .timeout(Wait.LIMIT)
                .header("Content-Type", "application/json")
                .method(
                        method,
                        body == null ? BodyPublishers.noBody() : BodyPublishers.ofString(JSON.writeValueAsString(body)))
                .build();
        return http.send(request, BodyHandlers.ofString());
    }

    private static boolean metRebalance(HttpResponse<String> response) {
        return response.statusCode() == 409
                ? !response.body().contains("already exists")
                : response.statusCode() == 500 && response.body().contains("rebalanc");
    }
}
