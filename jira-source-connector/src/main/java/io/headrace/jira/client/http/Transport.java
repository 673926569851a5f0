package io.headrace.jira.client.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.ingest.metrics.Metric;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.jira.client.Timing;
import io.headrace.jira.client.Unavailable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.Call;
import okhttp3.ConnectionPool;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Sends one HTTP request at a time for each caller, when the limiter allows it. It never retries. */
final class Transport {
    /**
     * Shared for its TLS context, which is slow to make. Redirects are never followed blindly, and HTTP/1.1 keeps one
     * stalled connection from holding up every request.
     */
    private static final OkHttpClient BASE = new OkHttpClient.Builder()
            .followRedirects(false)
            .protocols(List.of(Protocol.HTTP_1_1))
            .build();

    private final NetworkSettings settings;
    private final RequestLimiter limiter;
    private final Timing timing;
    private final ServerClock clock;
    private final Metrics metrics;
    private final Duration timeout;
    private final OkHttpClient http;
    private final Set<Call> inFlight = ConcurrentHashMap.newKeySet();
    private volatile boolean reached;

    Transport(
            NetworkSettings settings,
            Timing timing,
            List<Interceptor> interceptors,
            RequestLimiter limiter,
            Duration timeout,
            Metrics metrics) {
        this.settings = settings;
        this.limiter = limiter;
        this.timing = timing;
        this.clock = new ServerClock(timing);
        this.metrics = metrics;
        this.timeout = timeout;
        OkHttpClient.Builder client = BASE.newBuilder()
                .connectionPool(new ConnectionPool(settings.maxConcurrentRequests(), 1, TimeUnit.MINUTES))
                .readTimeout(timeout)
                .writeTimeout(timeout);
        interceptors.forEach(client::addInterceptor);
        settings.proxy.ifPresent(proxy -> proxy.applyTo(client));
        settings.tls.applyTo(client);
        http = client.build();
    }

    ServerClock clock() {
        return clock;
    }

    /** Reads a JSON reply, all within the timeout. */
    JsonNode json(
            Request.Builder request,
            Optional<String> deferredList,
            Retries.Attempt attempt,
            Authorization authorization) {
        request.header("Accept", "application/json");
        try (Exchange exchange = open(request, attempt, authorization, timeout)) {
            Instant date = exchange.response().headers().getInstant("Date");
            if (date != null && attempt.priority != Priority.TOKEN) {
                clock.sawDateHeader(date);
            }
            return Replies.json(exchange.response(), attempt.bulk, deferredList);
        } catch (IOException e) {
            throw failure(e, RetriableFailure.Kind.BROKEN);
        }
    }

    /** Opens a reply of any length. The timeout applies to each read, not to the whole. */
    Exchange stream(Request.Builder request, Retries.Attempt attempt, Authorization authorization) {
        return open(request, attempt, authorization, Duration.ZERO);
    }

    void close() {
        limiter.close();
        inFlight.forEach(Call::cancel);
        http.connectionPool().evictAll();
    }

    private Exchange open(
            Request.Builder request, Retries.Attempt attempt, Authorization authorization, Duration limit) {
        attempt.awaitRunning();
        authorization.header().ifPresent(value -> request.header("Authorization", value));
        Call call = http.newCall(request.header("User-Agent", "Headrace").build());
        call.timeout().timeout(limit.toMillis(), TimeUnit.MILLISECONDS);
        attempt.redaction = text -> new Redactor(call.request(), settings.proxy).clean(text);
        limiter.enter(attempt.priority);
        Exchange exchange = new Exchange(call);
        try {
            // The connector may have been paused while the request waited for its slot.
            attempt.awaitRunning();
            limiter.checkOpen();
            authorization.guard(() -> exchange.execute(attempt));
            return exchange;
        } catch (RuntimeException | Error e) {
            exchange.close();
            throw e;
        }
    }

    private RuntimeException failure(IOException cause, RetriableFailure.Kind kind) {
        limiter.checkOpen();
        if (cause instanceof ProxySettings.Refused) {
            return new Unavailable(
                    ProxySettings.PASSWORD,
                    "The proxy refused the connection (HTTP 407). Check %s and %s."
                            .formatted(ProxySettings.USERNAME, ProxySettings.PASSWORD));
        }
        if (reached
                && (cause instanceof SSLPeerUnverifiedException || cause.getCause() instanceof CertificateException)) {
            // The settings have worked, so the certificate has run out or is that of a stand-in.
            return new RetriableFailure(
                    RetriableFailure.Kind.UNREACHABLE,
                    "the server's certificate is no longer accepted: " + cause.getMessage());
        }
        if (cause instanceof SSLPeerUnverifiedException) {
            return new Unavailable(
                    Addresses.SITE_URL,
                    "The server's certificate is for another host name. Use the name it was issued for. "
                            + cause.getMessage());
        }
        if (cause.getCause() instanceof CertificateException) {
            return new Unavailable(
                    settings.tls.trustKey(),
                    "The server's certificate is not trusted (%s). Give its CA in %s."
                            .formatted(cause.getMessage(), settings.tls.trustKey()));
        }
        if (cause instanceof InterruptedIOException) {
            boolean connecting = String.valueOf(cause.getMessage()).equalsIgnoreCase("connect timed out");
            return new RetriableFailure(
                    connecting ? RetriableFailure.Kind.UNREACHABLE : RetriableFailure.Kind.BROKEN,
                    connecting
                            ? "connecting timed out"
                            : "no whole reply came within " + NetworkSettings.REQUEST_TIMEOUT);
        }
        String advice = cause instanceof SSLException
                ? " (if the site demands a client certificate, give it in " + TlsSettings.KEY_STORE + ")"
                : settings.proxy
                        .map(proxy -> " (through the proxy " + proxy.url() + ")")
                        .orElse("");
        return new RetriableFailure(kind, cause + advice);
    }

    /** A request that holds a slot until it is closed. */
    final class Exchange implements AutoCloseable {
        private final Call call;
        private @Nullable Response response;
        private long start;

        private Exchange(Call call) {
            this.call = call;
            inFlight.add(call);
        }

        Response response() {
            return Objects.requireNonNull(response);
        }

        private void execute(Retries.Attempt attempt) {
            start = timing.nanoTime();
            try {
                response = call.execute();
                reached = true;
                if (attempt.priority != Priority.TOKEN) {
                    limiter.learnFrom(response);
                }
                Replies.check(response, attempt.redaction);
            } catch (IOException e) {
                throw failure(e, RetriableFailure.Kind.UNREACHABLE);
            } catch (RetriableFailure fault) {
                attempt.holdBackOthers(fault);
                throw fault;
            }
        }

        @Override
        public void close() {
            if (inFlight.remove(call)) {
                if (response != null) {
                    response.close();
                }
                limiter.leave();
                if (call.isExecuted()) {
                    metrics.add(Metric.REQUESTS_TOTAL, 1);
                    metrics.add(Metric.REQUEST_SECONDS_TOTAL, Duration.ofNanos(timing.nanoTime() - start));
                }
            }
        }
    }
}
