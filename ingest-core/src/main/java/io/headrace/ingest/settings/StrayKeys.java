package io.headrace.ingest.settings;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.kafka.common.config.ConfigDef;

/**
 * Finds keys that would otherwise be ignored in silence.
 *
 * @param ownPrefixes a key that starts with one of these must be a known setting
 * @param foreignAdvice given a key that is not known, the message for it if it belongs to another product
 */
public record StrayKeys(List<String> ownPrefixes, Function<String, Optional<String>> foreignAdvice) {
    public static final StrayKeys NONE = new StrayKeys(List.of(), key -> Optional.empty());

    /** A message for each stray key. */
    public Map<String, String> in(Map<String, String> given, ConfigDef definition) {
        Map<String, String> messages = new LinkedHashMap<>();
        ownPrefixes.forEach(
                prefix -> messages.putAll(Spelling.unknownKeys(given.keySet(), prefix, definition.names())));
        given.keySet().stream()
                .filter(key -> !definition.names().contains(key))
                .forEach(key -> foreignAdvice.apply(key).ifPresent(advice -> messages.put(key, advice)));
        return messages;
    }
}
