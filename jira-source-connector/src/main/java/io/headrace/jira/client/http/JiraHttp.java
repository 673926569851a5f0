package io.headrace.jira.client.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Timing;
import java.io.InputStream;
import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.Request;

/** Sends all of one client's requests, within its limits and with retries. The caller says how to sign each. */
public final class JiraHttp {
    /** Connect's REST API gives up on a validation after 90 seconds. */
    private static final Duration VALIDATION_TIMEOUT = Duration.ofSeconds(15);

    private final RequestLimiter limiter;
    private final Transport transport;
    private final Retries retries;

    private JiraHttp(
            RequestLimiter limiter,
            Transport transport,
            Timing timing,
            Duration retryLimit,
            Metrics metrics,
            Supervisor supervisor) {
        this.limiter = limiter;
        this.transport = transport;
        this.retries = new Retries(limiter, timing, retryLimit, metrics, supervisor);
    }

    /** Retries until the stall timeout, with at most {@code slots} requests in flight. */
    public static JiraHttp retrying(
            NetworkSettings settings,
            int slots,
            Timing timing,
            List<Interceptor> interceptors,
            Metrics metrics,
            Supervisor supervisor) {
        RequestLimiter limiter = new RequestLimiter(timing, slots, settings.spacing(slots));
        Duration timeout = Collections.min(List.of(settings.requestTimeout, settings.stallTimeout));
        Transport transport = new Transport(settings, timing, interceptors, limiter, timeout, metrics);
        return new JiraHttp(limiter, transport, timing, settings.stallTimeout, metrics, supervisor);
    }

    /** Tries each request twice and never waits, for a caller who is waiting for the answer. */
    public static JiraHttp failingFast(NetworkSettings settings, Timing timing, List<Interceptor> interceptors) {
        RequestLimiter limiter = new RequestLimiter(timing, settings.maxConcurrentRequests(), Duration.ZERO);
        Duration timeout = Collections.min(List.of(settings.requestTimeout, VALIDATION_TIMEOUT));
        Metrics unpublished = new Metrics(Clock.systemUTC());
        Transport transport = new Transport(settings, timing, interceptors, limiter, timeout, unpublished);
        return new JiraHttp(limiter, transport, timing, Duration.ZERO, unpublished, Supervisor.NONE);
    }

    public Retries retries() {
        return retries;
    }

    /** An urgent request with retries. The caller decides what a {@link Rejection} means. */
    public <T> T call(JiraRequest request, HttpUrl base, Authorization authorization, Function<JsonNode, T> reader) {
        return retries.untilAnswered(request, Priority.URGENT, attempt -> {
            try {
                return reader.apply(json(request, base, attempt, authorization));
            } catch (Rejection rejection) {
                throw rejection.fromJira || rejection.status == 404
                        ? rejection
                        : new RetriableFailure.ForeignPage(rejection, "");
            }
        });
    }

    public JsonNode json(JiraRequest request, HttpUrl base, Retries.Attempt attempt, Authorization authorization) {
        return transport.json(request.against(base), request.deferredList(), attempt, authorization);
    }

    public JsonNode unsignedJson(Request.Builder request, Retries.Attempt attempt) {
        return transport.json(request, Optional.empty(), attempt, Authorization.NONE);
    }

    public InputStream download(
            JiraRequest request, HttpUrl base, Retries.Attempt attempt, Authorization authorization) {
        return Download.open(transport, request.against(base), attempt, authorization);
    }

    public ServerClock clock() {
        return transport.clock();
    }

    /** Whether requests are held back, because Jira is throttling or down. */
    public boolean isPaused() {
        return limiter.isPaused() || retries.isDown();
    }

    /** A monotonic clock that stands still while Jira throttles or the connector is paused. */
    public long stalledNanos() {
        return retries.clock().nanos();
    }

    /** A wait that {@link #close} ends. */
    public void sleep(Duration duration) {
        limiter.sleep(duration);
    }

    /** Cancels every request and every wait. */
    public void close() {
        transport.close();
    }
}
