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

    /** Returns once the grant would survive the end of this task. */
    void write(String sealed);
}
