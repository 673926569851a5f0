package io.headrace.ingest.settings;

import org.apache.kafka.common.config.ConfigException;

/** A configuration error that knows its key, and does not quote the value. */
public final class InvalidSetting extends ConfigException {
    private static final long serialVersionUID = 1L;

    private final String key;

    public InvalidSetting(String key, String problem) {
        super(key + ": " + problem);
        this.key = key;
    }

    public String key() {
        return key;
    }
}
