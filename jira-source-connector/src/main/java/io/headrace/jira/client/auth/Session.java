package io.headrace.jira.client.auth;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.client.SignInFailure;
import io.headrace.jira.client.http.Authorization;
import io.headrace.jira.client.http.JiraHttp;
import io.headrace.jira.client.http.Priority;
import io.headrace.jira.client.http.Rejection;
import io.headrace.jira.client.http.RetriableFailure;
import io.headrace.jira.client.http.Retries;
import java.io.InputStream;
import java.util.function.Consumer;
import java.util.function.Function;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Signed requests to one REST API. It tells a refusal of one request from a failed sign-in. */
public final class Session {
    private final JiraHttp http;
    private final HttpUrl base;
    private final Authorization authorization;
    private final SignInCheck signInCheck;
    private final Function<Rejection, SignInFailure> advice;
    private volatile @Nullable SignInFailure failure;

    Session(
            JiraHttp http,
            HttpUrl base,
            Authorization authorization,
            SignInCheck signInCheck,
            Function<Rejection, SignInFailure> advice) {
        this.http = http;
        this.base = base;
        this.authorization = authorization;
        this.signInCheck = signInCheck;
        this.advice = advice;
    }

    public <T> T call(JiraRequest request, Priority priority, Function<JsonNode, T> reader) {
        return send(request, priority, attempt -> reader.apply(json(request, attempt)));
    }

    public InputStream download(JiraRequest request, Priority priority) {
        return send(request, priority, attempt -> http.download(request, base, attempt, authorization));
    }

    /** Proves that Jira itself is answering, and that it accepts the credentials if there are any. */
    public void verify(Priority priority) {
        for (boolean replaced = false; ; replaced = true) {
            try {
                retry(signInCheck.request(), priority, this::checkSignIn, this::checkSignIn);
                return;
            } catch (Rejection rejection) {
                if (replaced || !canReplace(rejection)) {
                    throw fail(advice.apply(rejection));
                }
            }
        }
    }

    /** Renews the token if it is due, and checks it unless requests are paused: a pause can outlast the token. */
    public void verifyToken() {
        authorization.header();
        if (!http.isPaused()) {
            verify(Priority.URGENT);
        }
    }

    /**
     * A 401 may be a missing permission, an expired access token or a dead sign-in. It counts as a refusal
     * only if it comes again after the sign-in has been verified.
     */
    private <T> T send(JiraRequest request, Priority priority, Function<Retries.Attempt, T> exchange) {
        for (boolean verified = false; ; verified = true) {
            try {
                return retry(request, priority, this::probe, exchange);
            } catch (Rejection rejection) {
                if (rejection.refusesCredentials() && (verified || !canReplace(rejection))) {
                    throw fail(advice.apply(rejection));
                }
                if (verified || rejection.isPlainRefusal() || !rejection.fromJira) {
                    throw new Refusal(request, rejection.status, rejection.messages);
                }
                verify(priority);
            }
        }
    }

    private <T> T retry(
            JiraRequest request,
            Priority priority,
            Consumer<Retries.Attempt> probe,
            Function<Retries.Attempt, T> exchange) {
        return http.retries().probing(request, priority, probe, attempt -> {
            SignInFailure earlier = failure;
            if (earlier != null) {
                throw new SignInFailure(earlier.key(), String.valueOf(earlier.getMessage()));
            }
            try {
                return exchange.apply(attempt);
            } catch (Rejection rejection) {
                if (!rejection.fromJira) {
                    throw new RetriableFailure.ForeignPage(rejection, "");
                }
                if (rejection.refusesCredentials()) {
                    awaitNextIfBorrowed(rejection);
                }
                if (rejection.sent.isPresent() && !isPlainOrCurrent(rejection)) {
                    throw new RetriableFailure(
                            RetriableFailure.Kind.STALE_TOKEN, "the access token expired while the request waited");
                }
                throw rejection;
            } catch (SignInFailure e) {
                throw fail(e);
            }
        });
    }

    private JsonNode checkSignIn(Retries.Attempt attempt) {
        try {
            JsonNode reply = json(signInCheck.request(), attempt);
            signInCheck.check().accept(reply);
            return reply;
        } catch (Rejection rejection) {
            if (rejection.fromJira
                    && (rejection.refusesCredentials() || rejection.status == 401 || rejection.status == 403)) {
                awaitNextIfBorrowed(rejection);
                throw rejection;
            }
            throw new BrokenReply("HTTP " + rejection.status + ", so something other than Jira answers at " + base
                    + ", such as a proxy or a firewall");
        }
    }

    private void probe(Retries.Attempt attempt) {
        try {
            checkSignIn(attempt);
        } catch (Rejection rejection) {
            if (!canReplace(rejection)) {
                throw fail(advice.apply(rejection));
            }
            verify(attempt.priority);
        }
    }

    private void awaitNextIfBorrowed(Rejection rejection) {
        if (authorization.isBorrowed() && canReplace(rejection)) {
            throw new RetriableFailure(
                    RetriableFailure.Kind.OUTAGE,
                    "Jira refuses the newest access token (HTTP " + rejection.status
                            + "). The connector's first task renews it; see its status");
        }
    }

    private boolean isPlainOrCurrent(Rejection rejection) {
        return rejection.isPlainRefusal() || rejection.sent.equals(authorization.header());
    }

    private boolean canReplace(Rejection rejection) {
        return rejection.sent.isPresent() && authorization.replace(rejection.sent.get());
    }

    private JsonNode json(JiraRequest request, Retries.Attempt attempt) {
        return http.json(request, base, attempt, authorization);
    }

    private SignInFailure fail(SignInFailure cause) {
        failure = cause;
        return cause;
    }
}
