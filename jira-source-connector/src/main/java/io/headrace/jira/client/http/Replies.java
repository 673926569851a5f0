package io.headrace.jira.client.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.client.Unparsed;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.Response;
import okio.Buffer;

/** Sorts replies into usable ones, retriable failures and rejections, and reads their JSON within size limits. */
final class Replies {
    static final int MAX_DEPTH = 500;
    static final int MAX_MEBIBYTES = 64;
    /** The limit for a batch is lower, since ten may be in memory at once and the caller can halve one. */
    static final int MAX_BULK_MEBIBYTES = 16;

    private static final int MAX_ERROR_BYTES = 256 * 1024;
    private static final int MAX_MESSAGES = 20;
    private static final int MAX_MESSAGE_LENGTH = 500;
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(MAX_MEBIBYTES << 20)
                            .maxNestingDepth(MAX_DEPTH)
                            .build())
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private Replies() {}

    /** Throws a {@link RetriableFailure} or a {@link Rejection} unless the reply is a success or a redirect. */
    static void check(Response response) throws IOException {
        int status = response.code();
        Rejection.SignInStatus signIn = signIn(response);
        if (status == 407) {
            throw new ProxySettings.Refused();
        }
        if (signIn != Rejection.SignInStatus.NOT_QUESTIONED) {
            throw new Rejection(response, signIn, List.of());
        }
        if (status < 400) {
            return;
        }
        if (status == 500 && errorBody(response).contains(Refusal.SEARCH_LIMIT)) {
            throw new Rejection(response, signIn, List.of(Refusal.SEARCH_LIMIT + "."));
        }
        if (isPassing(status)) {
            Optional<Duration> wait = retryAfter(response);
            RetriableFailure.Kind kind = status == 429 || wait.isPresent()
                    ? RetriableFailure.Kind.THROTTLED
                    : status == 500 || status == 504
                            ? RetriableFailure.Kind.SERVER_ERROR
                            : RetriableFailure.Kind.OUTAGE;
            throw new RetriableFailure(kind, "HTTP " + status, wait);
        }
        throw new Rejection(response, signIn, messages(errorBody(response)));
    }

    static JsonNode json(Response response, boolean markedBulk, Optional<String> deferredList) throws IOException {
        // Only a POST carries a batch. A GET reads one thing, so it gets the higher limit.
        int mebibytes = markedBulk && response.request().body() != null ? MAX_BULK_MEBIBYTES : MAX_MEBIBYTES;
        if (response.code() >= 300) {
            throw new RetriableFailure.Redirect(redirection(response), redirectTarget(response));
        }
        if (response.body().source().request((mebibytes << 20) + 1L)) {
            throw oversized(mebibytes);
        }
        Buffer body = response.body().source().getBuffer();
        try {
            JsonNode reply = deferredList.isPresent()
                    ? Unparsed.outline(JSON, body, deferredList.get())
                    : JSON.readTree(body.inputStream());
            if (!reply.isContainerNode()) {
                throw new RetriableFailure(RetriableFailure.Kind.BROKEN, "the reply is empty");
            }
            return reply;
        } catch (StreamConstraintsException e) {
            throw oversized(mebibytes);
        } catch (JsonProcessingException e) {
            // Jackson's message quotes the reply, which may hold personal data or a token.
            throw new RetriableFailure(
                    RetriableFailure.Kind.BROKEN,
                    isHtml(response)
                            ? "the reply is an HTML page, as from a proxy or a single sign-on, and not Jira's JSON"
                            : "the reply is cut short or is not JSON");
        }
    }

    static Optional<HttpUrl> redirectTarget(Response response) {
        return Optional.ofNullable(response.header("Location"))
                .filter(unused -> response.isRedirect())
                .map(response.request().url()::resolve);
    }

    /** Says where a redirect leads, without the query, which may hold a signature. */
    static String redirection(Response response) {
        return "HTTP " + response.code()
                + redirectTarget(response)
                        .map(url -> url.newBuilder()
                                .username("")
                                .password("")
                                .query(null)
                                .fragment(null))
                        .map(url -> " leads to " + url + ", so the site has moved or a single sign-on is in the way")
                        .orElse("");
    }

    private static boolean isHtml(Response response) {
        return Objects.toString(response.header("Content-Type"), "").contains("html");
    }

    private static boolean isPassing(int status) {
        return status == 408 || status == 429 || status >= 500;
    }

    /** Jira serves a request with dead credentials as the anonymous user, and only a header says so. */
    private static Rejection.SignInStatus signIn(Response response) {
        if (response.request().header("Authorization") == null) {
            return Rejection.SignInStatus.NOT_QUESTIONED;
        }
        String reasons = String.join(",", response.headers("X-Seraph-LoginReason"));
        if (reasons.contains("AUTHENTICATION_DENIED")) {
            return Rejection.SignInStatus.LOCKED;
        }
        // A node that is starting or shedding load answers before it has looked at the credentials.
        boolean anonymous = "anonymous".equals(response.header("X-AUSERNAME")) && !isPassing(response.code());
        return anonymous || reasons.contains("AUTHENTICATED_FAILED")
                ? Rejection.SignInStatus.REFUSED
                : Rejection.SignInStatus.NOT_QUESTIONED;
    }

    /**
     * How long Jira asks to wait, if at all. A date is compared with the reply's own {@code Date}, since the worker's
     * clock may be wrong.
     */
    private static Optional<Duration> retryAfter(Response response) {
        String seconds = Objects.toString(response.header("Retry-After"), "");
        Optional<Instant> until = Optional.ofNullable(response.headers().getInstant("Retry-After"))
                .or(() -> response.code() == 429 ? quotaReset(response) : Optional.empty());
        Optional<Duration> wait = seconds.matches("\\d{1,12}")
                ? Optional.of(Duration.ofSeconds(Long.parseLong(seconds)))
                : Optional.ofNullable(response.headers().getInstant("Date"))
                        .flatMap(now -> until.map(end -> Duration.between(now, end)));
        return wait.filter(duration -> duration.compareTo(Duration.ZERO) > 0);
    }

    private static Optional<Instant> quotaReset(Response response) {
        try {
            return Optional.ofNullable(response.header("X-RateLimit-Reset"))
                    .map(text -> OffsetDateTime.parse(text).toInstant());
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    private static String errorBody(Response response) throws IOException {
        return response.peekBody(MAX_ERROR_BYTES).string();
    }

    private static List<String> messages(String body) {
        JsonNode error;
        try {
            error = JSON.readTree(body);
        } catch (JsonProcessingException e) {
            return List.of();
        }
        List<JsonNode> texts = new ArrayList<>();
        List.of("errorMessages", "errors", "warningMessages")
                .forEach(name -> error.path(name).forEach(texts::add));
        List.of("message", "errorMessage", "error").forEach(name -> texts.add(error.path(name)));
        return texts.stream()
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .map(text -> text.substring(0, Math.min(text.length(), MAX_MESSAGE_LENGTH))
                        .replaceAll("\\p{Cntrl}", " "))
                .limit(MAX_MESSAGES)
                .toList();
    }

    private static RetriableFailure oversized(int mebibytes) {
        return new RetriableFailure(
                RetriableFailure.Kind.OVERSIZED,
                "the reply is over the limit of %d MiB or %d levels of nesting".formatted(mebibytes, MAX_DEPTH));
    }
}
