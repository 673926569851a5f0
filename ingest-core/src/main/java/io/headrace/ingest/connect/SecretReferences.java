package io.headrace.ingest.connect;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigDef;

/** A worker passes on a {@code ${...}} that it cannot resolve, which would then be sent as the secret itself. */
final class SecretReferences {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{[^}]*}");

    private SecretReferences() {}

    static List<String> secretKeys(ConfigDef definition) {
        return definition.configKeys().values().stream()
                .filter(key -> key.type == ConfigDef.Type.PASSWORD)
                .map(key -> key.name)
                .toList();
    }

    /** A message for each secret setting that still holds a reference. */
    static Map<String, String> unresolved(Map<String, String> given, List<String> secretKeys) {
        Map<String, String> messages = new LinkedHashMap<>();
        for (String key : secretKeys) {
            if (REFERENCE.matcher(Objects.toString(given.get(key), "")).find()) {
                messages.put(
                        key,
                        key + " holds a reference that the worker did not resolve. Check the provider's name against"
                                + " the worker's config.providers, the path and key in the reference, and that the provider's"
                                + " allowlist admits them.");
            }
        }
        return messages;
    }
}
