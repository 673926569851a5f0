package io.headrace.ingest.settings;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.common.config.ConfigDef;

/**
 * Finds keys that would otherwise be ignored in silence. Not every unknown key is one, as the worker and a trigger
 * function have keys of their own among the settings.
 *
 * @param ownPrefixes a key that starts with one of these must be a known setting
 * @param foreignAdvice given a key that is not known, the message for it if it belongs to another product
 */
public record StrayKeys(List<String> ownPrefixes, Function<String, Optional<String>> foreignAdvice) {
    public static final StrayKeys NONE = new StrayKeys(List.of(), key -> Optional.empty());

    /** Those of the worker's keys that are short enough to resemble a connector's. */
    private static final Set<String> WORKER_KEYS = Set.of("name", "topics", "tasks.max", "transforms", "predicates");

    /** A message for each stray key. */
    public Map<String, String> in(Map<String, String> given, ConfigDef definition) {
        Set<String> known = definition.names();
        Map<String, String> messages = new LinkedHashMap<>();
        ownPrefixes.forEach(prefix -> messages.putAll(Spelling.unknownKeys(given.keySet(), prefix, known)));
        for (String key : given.keySet()) {
            if (!known.contains(key) && !WORKER_KEYS.contains(key)) {
                foreignAdvice
                        .apply(key)
                        .or(() -> nearMiss(key, known))
                        .ifPresent(message -> messages.put(key, message));
            }
        }
        return messages;
    }

    private Optional<String> nearMiss(String key, Set<String> known) {
        List<String> meant = known.stream()
                .filter(name -> Spelling.isSlip(key, name)
                        || key.equalsIgnoreCase(name + ".ms")
                        || ownPrefixes.stream().anyMatch(prefix -> name.equalsIgnoreCase(prefix + key)))
                .toList();
        return meant.isEmpty() ? Optional.empty() : Optional.of(Spelling.noSuchKey(key, meant));
    }
}
