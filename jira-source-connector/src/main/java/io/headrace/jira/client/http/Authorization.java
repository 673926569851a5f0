package io.headrace.jira.client.http;

import java.util.Optional;

/** Signs requests. */
public interface Authorization {
    Authorization NONE = Optional::empty;

    /** The value of the Authorization header. Getting it may take a request of its own. */
    Optional<String> header();

    /** Discards a header that Jira has rejected, and says whether {@link #header} can get a new one. */
    default boolean replace(String rejected) {
        return false;
    }

    /** Whether another task gets the tokens, so that only that task can tell that the grant is dead. */
    default boolean isBorrowed() {
        return false;
    }

    /** Wraps the sending of a request that already has its slot. It may throw to keep the request from being sent. */
    default void guard(Runnable exchange) {
        exchange.run();
    }

    static Authorization fixed(String header) {
        return () -> Optional.of(header);
    }
}
