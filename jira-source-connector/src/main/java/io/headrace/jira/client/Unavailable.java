package io.headrace.jira.client;

import org.apache.kafka.connect.errors.ConnectException;

/** Jira could not be reached, or gave no usable answer for as long as the client may wait. Fatal. */
public final class Unavailable extends ConnectException {
    private static final long serialVersionUID = 1L;

    private final String key;

    public Unavailable(String key, String message) {
        super(message);
        this.key = key;
    }

    /** The setting most likely at fault. */
    public String key() {
        return key;
    }
}
