package io.headrace.ingest.connect;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigDef;

/** A worker passes on a {@code ${...}} that it cannot resolve, which would then be sent as the secret itself. */
final class SecretReferences {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{[^}]*}");

    private SecretReferences() {}

    /** A message for each secret setting that still holds a reference. */
    static Map<String, String> unresolved(Map<String, String> given, ConfigDef definition) {
        Map<String, String> messages = new LinkedHashMap<>();
        definition.configKeys().forEach((key, known) -> {
            String value = given.get(key);
            if (known.type == ConfigDef.Type.PASSWORD
                    && value != null
                    && REFERENCE.matcher(value).find()) {
                messages.put(
                        key,
                        key + " holds a reference that the worker did not resolve. Check the provider's name against"
                                + " the worker's config.providers, and the path and key in the reference.");
            }
        });
        return messages;
    }
}
