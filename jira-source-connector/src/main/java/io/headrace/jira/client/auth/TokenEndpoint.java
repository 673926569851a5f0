package io.headrace.jira.client.auth;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Deployment;
import io.headrace.jira.client.SignInFailure;
import io.headrace.jira.client.http.JiraHttp;
import io.headrace.jira.client.http.Priority;
import io.headrace.jira.client.http.Rejection;
import io.headrace.jira.client.http.RetriableFailure;
import io.headrace.jira.client.http.Retries;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import okhttp3.FormBody;
import okhttp3.HttpUrl;
import okhttp3.Request;
import org.apache.kafka.common.config.types.Password;

/** Trades client credentials or a refresh token for a grant. */
record TokenEndpoint(JiraHttp http, HttpUrl url, Credentials.OAuth client, Deployment deployment) {
    private static final long USUAL_LIFETIME_SECONDS = 3600;
    private static final long LONGEST_LIFETIME_SECONDS = 86_400;

    private static final String NAME = "The request for an OAuth token";
    private static final Duration NEXT_TRY = Duration.ofSeconds(30);

    /** @param valid the grant to go on with if the endpoint is down */
    Grant grantToClient(Optional<Grant> valid) {
        FormBody.Builder form = new FormBody.Builder().add("grant_type", "client_credentials");
        client.scope()
                .or(() -> Optional.of("READ").filter(unused -> deployment == Deployment.DATA_CENTER))
                .ifPresent(scope -> form.add("scope", scope));
        return post(form, 0, Optional.empty(), valid, () -> {});
    }

    /** @param beforeEachTry blocks until the token may be spent */
    Grant refresh(Password refreshToken, long generation, Optional<Grant> valid, Runnable beforeEachTry) {
        FormBody.Builder form =
                new FormBody.Builder().add("grant_type", "refresh_token").add("refresh_token", refreshToken.value());
        client.redirectUri().ifPresent(uri -> form.add("redirect_uri", uri));
        return post(form, generation, Optional.of(refreshToken), valid, beforeEachTry);
    }

    private Grant post(
            FormBody.Builder form,
            long generation,
            Optional<Password> spent,
            Optional<Grant> valid,
            Runnable beforeEachTry) {
        form.add("client_id", client.clientId())
                .add("client_secret", client.clientSecret().value());
        Request.Builder request = new Request.Builder().url(url).post(form.build());
        Function<Retries.Attempt, Grant> send = attempt -> {
            beforeEachTry.run();
            try {
                return grant(http.unsignedJson(request, attempt), generation, spent);
            } catch (Rejection rejection) {
                throw rejection.fromJira
                        ? failure(rejection)
                        : new RetriableFailure.ForeignPage(rejection, "; if it lasts, check " + Credentials.TOKEN_URL);
            }
        };
        return valid.map(kept -> http.retries()
                        .once(NAME, Priority.TOKEN, send)
                        .orElseGet(() -> kept.dueAt(http.clock().now().plus(NEXT_TRY))))
                .orElseGet(() -> http.retries().untilAnswered(NAME, Priority.TOKEN, send));
    }

    private Grant grant(JsonNode reply, long generation, Optional<Password> spent) {
        Password accessToken = token(reply, "access_token")
                .orElseThrow(() -> new BrokenReply("the reply holds no usable access token"));
        long seconds = reply.path("expires_in").asLong(USUAL_LIFETIME_SECONDS);
        Duration life = Duration.ofSeconds(Math.max(1, Math.min(seconds, LONGEST_LIFETIME_SECONDS)));
        Instant now = http.clock().now();
        // A server that does not rotate sends no new refresh token.
        Optional<Password> refreshToken = token(reply, "refresh_token").or(() -> spent);
        return new Grant(generation, accessToken, refreshToken, now.plus(life.dividedBy(2)), now.plus(life));
    }

    private static Optional<Password> token(JsonNode reply, String name) {
        return Optional.of(reply.path(name).asText("")).filter(Secrets::isToken).map(Password::new);
    }

    private SignInFailure failure(Rejection rejection) {
        // Only OAuth's error code is repeated: a description may quote the request.
        String code = rejection.messages.stream()
                .filter(message -> message.matches("[a-z]+(_[a-z]+){1,3}"))
                .findFirst()
                .orElse("");
        String cause =
                "%s refused to issue a token (HTTP %s). ".formatted(url, (rejection.status + " " + code).strip());
        if (rejection.status == 404 || rejection.status == 405) {
            return new SignInFailure(Credentials.TOKEN_URL, cause + "Check " + Credentials.TOKEN_URL + ".");
        }
        if (code.equals("invalid_scope")) {
            return new SignInFailure(Credentials.SCOPE, cause + "Check " + Credentials.SCOPE + ".");
        }
        if (client.refreshToken().isEmpty() || rejection.status == 401 || code.equals("invalid_client")) {
            return new SignInFailure(
                    Credentials.CLIENT_SECRET,
                    cause + "Check " + Credentials.CLIENT_ID + " and " + Credentials.CLIENT_SECRET + ".");
        }
        return new SignInFailure(
                Credentials.REFRESH_TOKEN,
                cause + "The refresh token has expired, was revoked or used elsewhere, or its successor was lost with"
                        + " the connector's offsets or the old client secret. Authorize the app again and put the new"
                        + " refresh token in " + Credentials.REFRESH_TOKEN + "."
                        + (deployment == Deployment.CLOUD
                                ? ""
                                : " " + Credentials.REDIRECT_URI + " must be the one it was granted with."));
    }
}
