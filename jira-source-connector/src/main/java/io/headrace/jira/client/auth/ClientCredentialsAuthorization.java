package io.headrace.jira.client.auth;

import io.headrace.jira.client.http.Authorization;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** OAuth's client credentials. Every task gets access tokens of its own, and nothing needs storing. */
final class ClientCredentialsAuthorization implements Authorization {
    private final TokenEndpoint endpoint;
    private @Nullable Grant grant;

    ClientCredentialsAuthorization(TokenEndpoint endpoint) {
        this.endpoint = endpoint;
    }

    @Override
    public synchronized Optional<String> header() {
        Instant now = endpoint.http().clock().now();
        if (grant == null || !now.isBefore(grant.due())) {
            grant = endpoint.grantToClient(Optional.ofNullable(grant).filter(last -> now.isBefore(last.expires())));
        }
        return Optional.of(grant.header());
    }

    @Override
    public synchronized boolean replace(String rejected) {
        if (grant != null && grant.header().equals(rejected)) {
            grant = null;
        }
        return true;
    }
}
