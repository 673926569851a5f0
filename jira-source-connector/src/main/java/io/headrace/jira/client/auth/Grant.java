package io.headrace.jira.client.auth;

import java.time.Instant;
import java.util.Optional;
import org.apache.kafka.common.config.types.Password;

/**
 * The tokens from one call of the token endpoint. Times are on Jira's clock.
 *
 * @param generation how many grants came before it, from the same configured credentials
 * @param due when to replace it: halfway through its life, which leaves time for the next to reach every task
 */
record Grant(long generation, Password accessToken, Optional<Password> refreshToken, Instant due, Instant expires) {

    String header() {
        return "Bearer " + accessToken.value();
    }

    Grant dueAt(Instant time) {
        return new Grant(generation, accessToken, refreshToken, time.isBefore(expires) ? time : expires, expires);
    }

    Grant newerOf(Grant other) {
        return other.generation > generation ? other : this;
    }
}
