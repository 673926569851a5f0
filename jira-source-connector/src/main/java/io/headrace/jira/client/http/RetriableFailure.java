package io.headrace.jira.client.http;

import java.time.Duration;
import java.util.Optional;
import okhttp3.HttpUrl;

/** A failed attempt at a request that may succeed if it is sent again. */
public sealed class RetriableFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public enum Kind {
        /** HTTP 429, or any reply that names a time to wait. */
        THROTTLED,
        /** The site or a gateway before it is down or overloaded. */
        OUTAGE,
        /** HTTP 500 or a gateway's timeout, which one heavy request can cause. */
        SERVER_ERROR,
        UNREACHABLE,
        BROKEN,
        OVERSIZED;

        boolean holdsBackAllRequests() {
            return this == THROTTLED || this == OUTAGE || this == SERVER_ERROR;
        }

        boolean maySpareSmallerBatch() {
            return this == SERVER_ERROR || this == BROKEN || this == OVERSIZED;
        }
    }

    public final Kind kind;
    final transient Optional<Duration> retryAfter;

    RetriableFailure(Kind kind, String problem, Optional<Duration> retryAfter) {
        super(problem, null, false, false);
        this.kind = kind;
        this.retryAfter = retryAfter;
    }

    public RetriableFailure(Kind kind, String problem) {
        this(kind, problem, Optional.empty());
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
}
