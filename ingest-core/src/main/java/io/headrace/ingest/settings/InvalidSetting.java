package io.headrace.ingest.settings;

import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** A configuration error that knows its key, so that {@link Problems} can show it on that setting. */
public final class InvalidSetting extends ConfigException {
    private static final long serialVersionUID = 1L;

    private final String key;

    /** For a value that is absent or may be secret. */
    public InvalidSetting(String key, String problem) {
        super(key + ": " + problem);
        this.key = key;
    }

    /** Quotes the value. */
    public InvalidSetting(String key, @Nullable Object value, @Nullable String problem) {
        super(key, value, problem);
        this.key = key;
    }

    public String key() {
        return key;
    }
}
