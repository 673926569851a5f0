package io.headrace.jira.client.http;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import okhttp3.HttpUrl;

/** A failed attempt at a request that may succeed if it is sent again. */
public sealed class RetriableFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public enum Kind {
        /** HTTP 429. */
        THROTTLED,
        /** HTTP 503 with a time to wait. */
        MAINTENANCE,
        /** The site or a gateway before it is down or overloaded. */
        OUTAGE,
        /** HTTP 500 or a gateway's timeout, which one heavy request can cause. */
        SERVER_ERROR,
        UNREACHABLE,
        /** The access token was replaced while the request waited. */
        STALE_TOKEN,
        BROKEN,
        OVERSIZED;

        boolean asksToWait() {
            return this == THROTTLED || this == MAINTENANCE;
        }

        boolean maySpareSmallerBatch() {
            return this == SERVER_ERROR || this == BROKEN;
        }
    }

    public final Kind kind;
    final transient Optional<Duration> retryAfter;

    /** Jira's own words, which may hold personal data and so are not part of the message. */
    final transient List<String> messages;

    RetriableFailure(Kind kind, String problem, Optional<Duration> retryAfter, List<String> messages) {
        super(problem, null, false, false);
        this.kind = kind;
        this.retryAfter = retryAfter;
        this.messages = messages;
    }

    public RetriableFailure(Kind kind, String problem) {
        this(kind, problem, Optional.empty(), List.of());
    }

    /** A redirect in place of JSON. */
    public static final class Redirect extends RetriableFailure {
        private static final long serialVersionUID = 1L;

        public final transient Optional<HttpUrl> target;

        Redirect(String problem, Optional<HttpUrl> target) {
            super(Kind.BROKEN, problem);
            this.target = target;
        }
    }

    /** An error page that is not Jira's. */
    public static final class ForeignPage extends RetriableFailure {
        private static final long serialVersionUID = 1L;

        final Rejection rejection;

        public ForeignPage(Rejection rejection, String advice) {
            super(
                    Kind.BROKEN,
                    "HTTP " + rejection.status + " with a page that is not Jira's, as from a proxy or a firewall"
                            + advice);
            this.rejection = rejection;
        }
    }
}
