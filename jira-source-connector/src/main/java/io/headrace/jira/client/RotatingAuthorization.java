package io.headrace.jira.client;

import java.time.Duration;
import java.util.Optional;
import org.apache.kafka.common.config.types.Password;
import org.jspecify.annotations.Nullable;

/**
 * OAuth with a refresh token that works only once. One task spends it and stores the grant before anyone uses that;
 * the other tasks take their access token from what it stored.
 */
final class RotatingAuthorization implements Authorization {
    private static final Duration LOOK_AGAIN = Duration.ofMillis(500);
    /** The writer may take a minute to notice a revoked token, and the worker another to show what it stored. */
    private static final Duration HANDOVER = Duration.ofMinutes(3);

    private final TokenEndpoint endpoint;
    private final Wire wire;
    private final Password configuredToken;
    private final GrantStore store;
    private final GrantCipher cipher;
    private @Nullable Grant grant;
    private String rejected = "";

    RotatingAuthorization(TokenEndpoint endpoint, Password configuredToken, GrantStore store) {
        this.endpoint = endpoint;
        this.wire = endpoint.wire();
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
        wire.worker().grants.merge(cipher.chain(), next, Grant::newerOf);
        if (!stored.equals(Optional.of(next))) {
            store.write(cipher.seal(next));
        }
        return next;
    }

    private Grant awaitWriter() {
        long start = wire.gate().unexcusedTime();
        while (wire.gate().unexcusedTime() - start
                < wire.patience().plus(HANDOVER).toNanos()) {
            Optional<Grant> usable = newest(stored()).filter(this::isUsable);
            if (usable.isPresent()) {
                return usable.get();
            }
            wire.gate().sleep(LOOK_AGAIN);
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
        Optional<Grant> remembered = Optional.ofNullable(wire.worker().grants.get(cipher.chain()));
        return stored.map(one -> one.newerOf(remembered.orElse(one))).or(() -> remembered);
    }

    private boolean isFresh(Grant candidate) {
        return isUsable(candidate) && wire.now().isBefore(candidate.due());
    }

    private boolean isUsable(Grant candidate) {
        return !candidate.header().equals(rejected) && wire.now().isBefore(candidate.expires());
    }
}
