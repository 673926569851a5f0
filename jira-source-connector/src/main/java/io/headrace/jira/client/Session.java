package io.headrace.jira.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.InputStream;
import java.util.function.Function;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Signed requests to one REST API. It tells a refusal of one request from a failed sign-in. */
final class Session {
    private final Wire wire;
    private final HttpUrl base;
    private final Authorization authorization;
    private final Proof proof;
    private final Function<Rejection, SignInFailure> advice;
    private volatile @Nullable SignInFailure failure;

    Session(
            Wire wire,
            HttpUrl base,
            Authorization authorization,
            Proof proof,
            Function<Rejection, SignInFailure> advice) {
        this.wire = wire;
        this.base = base;
        this.authorization = authorization;
        this.proof = proof;
        this.advice = advice;
    }

    <T> T call(JiraRequest request, Priority lane, Function<JsonNode, T> reader) {
        return send(request, lane, attempt -> reader.apply(json(request, attempt)));
    }

    InputStream download(JiraRequest request, Priority lane) {
        return send(request, lane, attempt -> Download.open(wire, request.against(base), attempt, authorization));
    }

    /** Proves that Jira itself is answering, and that it accepts the credentials if there are any. */
    void verify(Priority lane) {
        for (boolean replaced = false; ; replaced = true) {
            try {
                persist(proof.request(), lane, this::prove);
                return;
            } catch (Rejection rejection) {
                if (replaced || !canReplace(rejection)) {
                    throw fail(advice.apply(rejection));
                }
            }
        }
    }

    /** During a pause it asks Jira nothing: waiting for the answer could outlast the token. */
    void verifyToken() {
        authorization.header();
        if (!wire.gate().isPaused()) {
            verify(Priority.URGENT);
        }
    }

    /**
     * A 401 may be a missing permission, an expired access token or a dead sign-in, and an error page may come from a
     * proxy while Jira is down. Such a rejection counts as a refusal only once the sign-in has been verified.
     */
    private <T> T send(JiraRequest request, Priority lane, Function<Retries.Attempt, T> exchange) {
        for (boolean verified = false; ; verified = true) {
            try {
                return persist(request, lane, exchange);
            } catch (Rejection rejection) {
                if (rejection.refusesCredentials() && (verified || !canReplace(rejection))) {
                    throw fail(advice.apply(rejection));
                }
                if (!verified && !rejection.isPlainRefusal()) {
                    verify(lane);
                }
                boolean explained = !rejection.messages.isEmpty() && rejection.sent.equals(authorization.header());
                if (verified || rejection.isPlainRefusal() || explained) {
                    throw new Refusal(request, rejection.status, rejection.messages);
                }
            }
        }
    }

    private <T> T persist(JiraRequest request, Priority lane, Function<Retries.Attempt, T> exchange) {
        return wire.retries().run(request, lane, request.isBulk(), attempt -> {
            SignInFailure earlier = failure;
            if (earlier != null) {
                throw new SignInFailure(earlier.key(), String.valueOf(earlier.getMessage()));
            }
            try {
                return exchange.apply(attempt);
            } catch (Rejection rejection) {
                if (rejection.sent.isPresent() && !isPlainOrCurrent(rejection)) {
                    throw new Fault(Fault.Kind.UNREACHABLE, "the access token expired while the request waited");
                }
                throw rejection;
            } catch (SignInFailure e) {
                throw fail(e);
            }
        });
    }

    private JsonNode prove(Retries.Attempt attempt) {
        try {
            JsonNode reply = json(proof.request(), attempt);
            proof.check().accept(reply);
            return reply;
        } catch (Rejection rejection) {
            if (rejection.refusesCredentials() || rejection.status == 401 || rejection.status == 403) {
                throw rejection;
            }
            throw new BrokenReply(rejection.getMessage() + ", so something other than Jira answers at " + base);
        }
    }

    private boolean isPlainOrCurrent(Rejection rejection) {
        return rejection.isPlainRefusal() || rejection.sent.equals(authorization.header());
    }

    private boolean canReplace(Rejection rejection) {
        return rejection.sent.isPresent() && authorization.replace(rejection.sent.get());
    }

    private JsonNode json(JiraRequest request, Retries.Attempt attempt) {
        return wire.transport().json(request.against(base), request.deferredList(), attempt, authorization);
    }

    private SignInFailure fail(SignInFailure cause) {
        failure = cause;
        return cause;
    }
}
