package io.headrace.jira.client.auth;

import java.util.Optional;

/** Where the encrypted grant of a rotating refresh token outlives a task, and reaches the other tasks. */
public interface GrantStore {
    /** For clients that have no refresh token, or must never spend it. */
    GrantStore NONE = new GrantStore() {
        @Override
        public boolean isWriter() {
            return false;
        }

        @Override
        public Optional<String> read() {
            return Optional.empty();
        }

        @Override
        public void write(String sealed) {
            throw new IllegalStateException("There is nowhere to store a grant");
        }
    };

    /** Whether this is the one task that refreshes the token. */
    boolean isWriter();

    Optional<String> read();

    /** Returns once a {@link #write} would get through: the connector is not paused, and Kafka takes its records. */
    default void awaitWritable() {}

    /** Returns once the grant would survive the end of this task. */
    void write(String sealed);
}
