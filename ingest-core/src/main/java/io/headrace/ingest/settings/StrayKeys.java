package io.headrace.ingest.settings;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigDef;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds keys that would otherwise be ignored in silence. Not every unknown key is one, as the worker and a trigger
 * function have keys of their own among the settings.
 *
 * @param ownPrefixes a key that starts with one of these must be a known setting
 * @param foreignAdvice given a key that is not known, the message for it if it belongs to another product
 */
public record StrayKeys(List<String> ownPrefixes, Function<String, Optional<String>> foreignAdvice) {
    public static final StrayKeys NONE = new StrayKeys(List.of(), key -> Optional.empty());

    private static final Logger LOG = LoggerFactory.getLogger(StrayKeys.class);

    /** The keys that the worker reads for a source connector. */
    private static final Pattern READ_ELSEWHERE = Pattern.compile(
            "name|(transforms|predicates|(key|value|header)\\.converter)(\\..*)?"
                    + "|(connector|tasks?|config|errors|producer|consumer|admin|topic\\.creation|exactly\\.once|transaction|offsets|headrace)\\..*");

    private static final Pattern NAMED_BY_USER = Pattern.compile("(schedule|stream)\\..*");

    /** A message for each stray key. */
    public Map<String, String> in(Map<String, String> given, ConfigDef definition) {
        Set<String> known = definition.names();
        Map<String, String> messages = new LinkedHashMap<>();
        ownPrefixes.forEach(prefix -> messages.putAll(Spelling.unknownKeys(given.keySet(), prefix, known)));
        for (String key : given.keySet()) {
            if (!known.contains(key) && !READ_ELSEWHERE.matcher(key).matches()) {
                foreignAdvice
                        .apply(key)
                        .or(() -> nearMiss(key, known))
                        .ifPresent(message -> messages.put(key, message));
                if (!messages.containsKey(key) && !NAMED_BY_USER.matcher(key).matches()) {
                    LOG.warn(
                            "'{}' is no setting of this connector, and has no effect unless a trigger function reads it.",
                            key);
                }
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
