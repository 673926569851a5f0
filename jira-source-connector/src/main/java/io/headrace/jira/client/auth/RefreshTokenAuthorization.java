package io.headrace.jira.client.auth;

import io.headrace.jira.client.http.Authorization;
import io.headrace.jira.client.http.JiraHttp;
import io.headrace.jira.client.http.Priority;
import io.headrace.jira.client.http.RetriableFailure;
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
            // Another task cannot make the first renew the token, so it looks for a newer one or else tries this again.
            this.rejected = store.isWriter() ? rejected : "";
            grant = null;
        }
        return true;
    }

    @Override
    public boolean isBorrowed() {
        return !store.isWriter();
    }

    private Grant renew() {
        Optional<Grant> stored = stored();
        Optional<Grant> newest = newest(stored);
        Grant next = newest.filter(this::isFresh)
                .orElseGet(() -> endpoint.refresh(
                        newest.flatMap(Grant::refreshToken).orElse(configuredToken),
                        newest.map(last -> last.generation() + 1).orElse(0L),
                        newest.filter(this::isUsable),
                        store::awaitWritable));
        // Should this task stop before the write is through, its successor in this worker finishes it.
        worker.grants.merge(cipher.chain(), next, Grant::newerOf);
        if (stored.filter(last -> last.generation() == next.generation()).isEmpty()) {
            store.write(cipher.seal(next));
        }
        return next;
    }

    private Grant awaitWriter() {
        long start = http.stalledNanos();
        while (usable().isEmpty() && http.stalledNanos() - start < HANDOVER.toNanos()) {
            http.sleep(LOOK_AGAIN);
        }
        return http.retries().untilAnswered("Reading the stored OAuth token", Priority.TOKEN, attempt -> {
            attempt.awaitRunning();
            return usable().orElseThrow(() -> new RetriableFailure(
                    RetriableFailure.Kind.OUTAGE,
                    "the connector's first task, which alone refreshes it, has stored no working one; see its status"));
        });
    }

    private Optional<Grant> usable() {
        return newest(stored()).filter(this::isUsable);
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
