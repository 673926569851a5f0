package io.headrace.jira.client.auth;

import io.headrace.jira.client.http.Authorization;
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
        if (grant == null || !endpoint.http().clock().now().isBefore(grant.due())) {
            grant = endpoint.grantToClient();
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
