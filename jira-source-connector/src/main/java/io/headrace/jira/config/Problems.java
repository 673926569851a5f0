package io.headrace.jira.config;

import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.jira.client.SignInFailure;
import io.headrace.jira.client.Unavailable;
import io.headrace.jira.client.connection.ConnectionSettings;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.errors.ConnectException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What is wrong with a configuration: the first message for each key at fault. Thread-safe. */
final class Problems {
    private static final Logger LOG = LoggerFactory.getLogger(Problems.class);
    /** Kafka's exception keeps the key only in its message. */
    private static final Pattern KEY = Pattern.compile("(?:for|required) configuration \"?([^\\s:\"]+)");

    private final Map<String, String> byKey = new ConcurrentSkipListMap<>();

    void add(String key, String message) {
        byKey.putIfAbsent(key, message);
    }

    void check(Runnable step) {
        attempt(() -> {
            step.run();
            return step;
        });
    }

    /** The step's result, or empty if it failed. */
    <T> Optional<T> attempt(Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (ConfigException | ConnectException failure) {
            if (failure instanceof Unavailable unavailable && unavailable.isThrottled()) {
                // Refusing would keep an operator from lowering the connector's rate just when that is needed.
                LOG.warn("Jira is limiting requests, so a check is left to the tasks: {}", failure.getMessage());
            } else {
                add(keyOf(failure), String.valueOf(failure.getMessage()));
            }
            return Optional.empty();
        }
    }

    boolean isEmpty() {
        return byKey.isEmpty();
    }

    Map<String, String> byKey() {
        return byKey;
    }

    ConfigException asException() {
        return new ConfigException(String.join("\n", byKey.values()));
    }

    private static String keyOf(RuntimeException failure) {
        if (failure instanceof InvalidSetting invalid) {
            return invalid.key();
        }
        if (failure instanceof SignInFailure refused) {
            return refused.key();
        }
        if (failure instanceof Unavailable unavailable) {
            return unavailable.key();
        }
        Matcher key = KEY.matcher(String.valueOf(failure.getMessage()));
        return failure instanceof ConfigException && key.find() ? key.group(1) : ConnectionSettings.URL;
    }
}
