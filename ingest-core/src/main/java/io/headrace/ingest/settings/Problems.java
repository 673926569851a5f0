package io.headrace.ingest.settings;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.ConfigValue;

/** What is wrong with a configuration: the first message for each key at fault. Safe for any thread. */
public final class Problems {
    private final Map<String, String> byKey = new ConcurrentSkipListMap<>();

    public void add(String key, String message) {
        byKey.putIfAbsent(key, message);
    }

    public void addAll(Map<String, String> messages) {
        messages.forEach(this::add);
    }

    /** The settings with their defaults; empty if any is missing or malformed, each of which is noted. */
    public Optional<AbstractConfig> parse(ConfigDef definition, Map<String, String> settings) {
        try {
            return Optional.of(new AbstractConfig(definition, settings, false));
        } catch (ConfigException onlyTheFirst) {
            for (ConfigValue value : definition.validate(settings)) {
                value.errorMessages().forEach(message -> add(value.name(), message));
            }
            return Optional.empty();
        }
    }

    /** The step's result; empty if it throws an {@link InvalidSetting}, which is noted. */
    public <T> Optional<T> attempt(Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (InvalidSetting invalid) {
            add(invalid.key(), String.valueOf(invalid.getMessage()));
            return Optional.empty();
        }
    }

    /** As {@link #attempt}, for a step without a result. */
    public void check(Runnable step) {
        attempt(() -> {
            step.run();
            return step;
        });
    }

    public boolean isEmpty() {
        return byKey.isEmpty();
    }

    public Map<String, String> byKey() {
        return Collections.unmodifiableMap(byKey);
    }

    /** One exception that tells of every problem. */
    public ConfigException asException() {
        return new ConfigException(String.join("\n", byKey.values()));
    }

    public void throwIfAny() {
        if (!isEmpty()) {
            throw asException();
        }
    }
}
