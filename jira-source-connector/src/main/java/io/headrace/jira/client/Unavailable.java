package io.headrace.jira.client;

import org.apache.kafka.connect.errors.ConnectException;

/** Jira could not be reached, or gave no usable answer for as long as the client may wait. Fatal. */
public final class Unavailable extends ConnectException {
    private static final long serialVersionUID = 1L;

    private final String key;
    private final boolean throttled;

    public Unavailable(String key, String message) {
        this(key, message, false);
    }

    public Unavailable(String key, String message, boolean throttled) {
        super(message);
        this.key = key;
        this.throttled = throttled;
    }

    /** The setting most likely at fault. */
    public String key() {
        return key;
    }

    /** Whether Jira was only asking to wait, which says nothing against the settings. */
    public boolean isThrottled() {
        return throttled;
    }
}
