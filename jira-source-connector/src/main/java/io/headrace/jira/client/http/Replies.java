package io.headrace.jira.client.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.headrace.jira.client.JiraRequest;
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
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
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
    private static final List<String> JIRA_HEADERS = List.of("X-AREQUESTID", "X-AUSERNAME", "X-Seraph-LoginReason");
    private static final Pattern JIRA_WORDS = Pattern.compile(
            "AUTHENTICATED_FAILED|AUTHENTICATION_DENIED|Client must be authenticated|\"errorMessages\"");
    private static final Pattern SITE_UNAVAILABLE =
            Pattern.compile("(?i)site (is )?(temporarily|currently) unavailable");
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
    static void check(Response response, UnaryOperator<String> redaction) throws IOException {
        int status = response.code();
        Rejection.SignInStatus signIn = signIn(response);
        if (status == 407) {
            throw new ProxySettings.Refused();
        }
        if (signIn != Rejection.SignInStatus.NOT_QUESTIONED) {
            throw new Rejection(response, signIn, List.of(), true);
        }
        if (status < 400) {
            return;
        }
        String body = response.peekBody(MAX_ERROR_BYTES).string();
        if (status == 500 && body.contains(Refusal.SEARCH_LIMIT)) {
            throw new Rejection(response, signIn, List.of(Refusal.SEARCH_LIMIT + "."), true);
        }
        List<String> messages = messages(body, redaction);
        if (isPassing(status)) {
            Optional<Duration> wait = retryAfter(response);
            RetriableFailure.Kind kind = switch (status) {
                case 429 -> RetriableFailure.Kind.THROTTLED;
                case 500, 504 -> RetriableFailure.Kind.SERVER_ERROR;
                default ->
                    status == 503 && wait.isPresent()
                            ? RetriableFailure.Kind.MAINTENANCE
                            : RetriableFailure.Kind.OUTAGE;
            };
            throw new RetriableFailure(kind, "HTTP " + status, wait, messages);
        }
        if (status == 404 && SITE_UNAVAILABLE.matcher(body).find()) {
            throw new RetriableFailure(
                    RetriableFailure.Kind.OUTAGE,
                    "HTTP 404, and Atlassian says that the site is temporarily unavailable, as it does for a mistyped one");
        }
        throw new Rejection(response, signIn, messages, !messages.isEmpty() || isFromJira(response, body));
    }

    /**
     * A bare 401 counts as Jira's, since to send a refused password again can lock the account. So does any 403 of
     * Service Management, which refuses with an empty body or an HTML page.
     */
    private static boolean isFromJira(Response response, String body) {
        return JIRA_HEADERS.stream().anyMatch(name -> response.header(name) != null)
                || JIRA_WORDS.matcher(body).find()
                || (response.code() == 403
                        && JiraRequest.isOfServiceDesk(response.request().url()))
                || (response.code() == 401 && body.isBlank());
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

    static boolean isHtml(Response response) {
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

    private static List<String> messages(String body, UnaryOperator<String> redaction) {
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
                .limit(MAX_MESSAGES)
                // Cut twice: the first cut bounds the work, and leaves a secret that the second would split whole.
                .map(text -> cut(redaction.apply(cut(text, 4 * MAX_MESSAGE_LENGTH)), MAX_MESSAGE_LENGTH)
                        .replaceAll("\\p{Cntrl}", " "))
                .toList();
    }

    private static String cut(String text, int length) {
        return text.substring(0, Math.min(text.length(), length));
    }

    private static RetriableFailure oversized(int mebibytes) {
        return new RetriableFailure(
                RetriableFailure.Kind.OVERSIZED,
                "the reply is over the limit of %d MiB or %d levels of nesting".formatted(mebibytes, MAX_DEPTH));
    }
}
