package io.headrace.ingest.settings;

import java.util.Optional;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.types.Password;

/** Reads secret settings. */
public final class Passwords {
    private Passwords() {}

    /** The secret without the spaces around it; empty if it is absent or blank. */
    public static Optional<Password> find(AbstractConfig config, String key) {
        return Optional.ofNullable(config.getPassword(key))
                .map(secret -> new Password(secret.value().strip()))
                .filter(secret -> !secret.value().isEmpty());
    }
}
