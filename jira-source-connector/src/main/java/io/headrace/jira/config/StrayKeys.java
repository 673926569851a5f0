package io.headrace.jira.config;

import io.headrace.ingest.settings.Spelling;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigDef;

/** Finds what would otherwise be silently ignored or taken literally: unknown keys and unresolved secrets. */
final class StrayKeys {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{[^}]*}");

    private StrayKeys() {}

    static void report(Map<String, String> settings, ConfigDef definition, Problems problems) {
        settings.forEach((key, value) -> {
            ConfigDef.ConfigKey known = definition.configKeys().get(key);
            if (known == null) {
                ConfluentSettings.adviceOn(key, definition.names())
                        .ifPresent(advice ->
                                problems.add(key, key + " is a setting of Confluent's Jira connector. " + advice));
            } else if (known.type == ConfigDef.Type.PASSWORD
                    && value != null
                    && REFERENCE.matcher(value).find()) {
                problems.add(
                        key,
                        key + " holds a reference that the worker did not resolve. Check the provider's name against"
                                + " the worker's config.providers, and the path and key in the reference.");
            }
        });
        for (String prefix : List.of("jira.", "domain.")) {
            Spelling.unknownKeys(settings.keySet(), prefix, definition.names()).forEach(problems::add);
        }
    }
}
