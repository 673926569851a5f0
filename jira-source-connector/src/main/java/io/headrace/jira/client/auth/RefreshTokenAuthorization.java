package io.headrace.jira.client.auth;

import io.headrace.jira.client.SignInFailure;
import io.headrace.jira.client.http.Authorization;
import io.headrace.jira.client.http.JiraHttp;
import java.time.Duration;
import java.util.Optional;
import org.apache.kafka.common.config.types.Password;
import org.jspecify.annotations.Nullable;

/**
 * OAuth with a refresh token that works only once. One task spends it and stores the grant before anyone uses that;
 * the other tasks take their access token from what it stored.
 */
final class RefreshTokenAuthorization implements Authorization {
    private static final Duration LOOK_AGAIN = Duration.ofMillis(500);
    /** The writer may take a minute to notice a revoked token, and the worker another to show what it stored. */
    private static final Duration HANDOVER = Duration.ofMinutes(3);

    private final TokenEndpoint endpoint;
    private final JiraHttp http;
    private final Password configuredToken;
    private final GrantStore store;
    private final SharedAuthState worker;
    private final GrantCipher cipher;
    private @Nullable Grant grant;
    private String rejected = "";

    RefreshTokenAuthorization(
            TokenEndpoint endpoint, Password configuredToken, GrantStore store, SharedAuthState worker) {
        this.worker = worker;
        this.endpoint = endpoint;
        this.http = endpoint.http();
        this.configuredToken = configuredToken;
        this.store = store;
        this.cipher =
                new GrantCipher(endpoint.client().clientId(), endpoint.client().clientSecret(), configuredToken);
    }

    @Override
    public synchronized Optional<String> header() {
        if (grant == null || !isFresh(grant)) {
            grant = store.isWriter() ? renew() : awaitWriter();
        }
        return Optional.of(grant.header());
    }

    @Override
    public synchronized boolean replace(String rejected) {
        if (grant != null && grant.header().equals(rejected)) {
            this.rejected = rejected;
        }
        return true;
    }

    private Grant renew() {
        Optional<Grant> stored = stored();
        Optional<Grant> newest = newest(stored);
        Grant next = newest.filter(this::isFresh)
                .orElseGet(() -> endpoint.refresh(
                        newest.flatMap(Grant::refreshToken).orElse(configuredToken),
                        newest.map(last -> last.generation() + 1).orElse(0L)));
        // Should this task stop before the write is through, its successor in this worker finishes it.
        worker.grants.merge(cipher.chain(), next, Grant::newerOf);
        if (!stored.equals(Optional.of(next))) {
            store.write(cipher.seal(next));
        }
        return next;
    }

    private Grant awaitWriter() {
        long start = http.nanosOutsideThrottling();
        while (http.nanosOutsideThrottling() - start
                < http.retryLimit().plus(HANDOVER).toNanos()) {
            Optional<Grant> usable = newest(stored()).filter(this::isUsable);
            if (usable.isPresent()) {
                return usable.get();
            }
            http.sleep(LOOK_AGAIN);
        }
        throw new SignInFailure(
                Credentials.REFRESH_TOKEN,
                "The connector's first task, which alone refreshes the OAuth token, has stored no working one. See its"
                        + " status, and restart this task after it.");
    }

    private Optional<Grant> stored() {
        return store.read().flatMap(cipher::open);
    }

    private Optional<Grant> newest(Optional<Grant> stored) {
        Optional<Grant> remembered = Optional.ofNullable(worker.grants.get(cipher.chain()));
        return stored.map(one -> one.newerOf(remembered.orElse(one))).or(() -> remembered);
    }

    private boolean isFresh(Grant candidate) {
        return isUsable(candidate) && http.clock().now().isBefore(candidate.due());
    }

    private boolean isUsable(Grant candidate) {
        return !candidate.header().equals(rejected) && http.clock().now().isBefore(candidate.expires());
    }
}
