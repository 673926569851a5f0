package io.headrace.jira.client.http;

import java.util.Optional;

/** Signs requests. */
public interface Authorization {
    Authorization NONE = Optional::empty;

    /** The value of the Authorization header. Getting it may take a request of its own. */
    Optional<String> header();

    /** Gives up a header that Jira has rejected, and says whether another can be had. */
    default boolean replace(String rejected) {
        return false;
    }

    /** Runs an exchange that has its slot, or stops it at the last moment. */
    default void guard(Runnable exchange) {
        exchange.run();
    }

    static Authorization fixed(String header) {
        return () -> Optional.of(header);
    }
}
