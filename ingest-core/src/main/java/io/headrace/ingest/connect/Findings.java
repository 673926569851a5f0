package io.headrace.ingest.connect;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigValue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The outcome of a validation: the first problem of each key, starting with those of form. */
final class Findings {
    private static final Logger LOG = LoggerFactory.getLogger(Findings.class);

    private final ConfigDef definition;
    private final Map<String, ConfigValue> values;

    Findings(ConfigDef definition, Map<String, String> candidate) {
        this.definition = definition;
        values = new LinkedHashMap<>(definition.validateAll(candidate));
        // A value of the wrong type is also reported as null.
        values.values().stream()
                .map(ConfigValue::errorMessages)
                .filter(messages -> messages.size() > 1)
                .forEach(messages -> messages.subList(1, messages.size()).clear());
    }

    /** A 4.4 worker hides from its reply the message on a key whose value is a reference, so each is logged too. */
    void add(Map<String, String> problems) {
        problems.forEach((key, message) -> {
            if (addIfFirst(key, message)) {
                LOG.warn("The setting {} is refused: {}", key, message);
            }
        });
    }

    boolean isEmpty() {
        return values.values().stream().allMatch(value -> value.errorMessages().isEmpty());
    }

    /** A secret usually is a reference, so its message is repeated on the connector's first setting. */
    Config toConfig() {
        String first = definition.configKeys().keySet().iterator().next();
        definition.configKeys().forEach((key, known) -> {
            if (known.type == ConfigDef.Type.PASSWORD) {
                value(key).errorMessages().stream()
                        .findFirst()
                        .ifPresent(message -> addIfFirst(first, "See " + key + ": " + message));
            }
        });
        return new Config(new ArrayList<>(values.values()));
    }

    private boolean addIfFirst(String key, String message) {
        boolean first = value(key).errorMessages().isEmpty();
        if (first) {
            value(key).addErrorMessage(message);
        }
        return first;
    }

    private ConfigValue value(String key) {
        return values.computeIfAbsent(key, ConfigValue::new);
    }
}
