package io.headrace.jira.client;

import org.apache.kafka.connect.errors.ConnectException;

/** Jira does not accept the credentials. Fatal: nothing read from here on could be trusted. */
public final class SignInFailure extends ConnectException {
    private static final long serialVersionUID = 1L;

    private final String key;

    public SignInFailure(String key, String message) {
        super(message);
        this.key = key;
    }

    /** The setting at fault. */
    public String key() {
        return key;
    }
}
