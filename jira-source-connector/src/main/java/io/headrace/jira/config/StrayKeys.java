package io.headrace.jira.config;

import io.headrace.ingest.settings.SecretReferences;
import io.headrace.ingest.settings.Spelling;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;

/** Finds what would otherwise be silently ignored or taken literally: unknown keys and unresolved secrets. */
final class StrayKeys {
    private StrayKeys() {}

    static void report(Map<String, String> settings, ConfigDef definition, Problems problems) {
        settings.keySet().forEach(key -> {
            if (!definition.names().contains(key)) {
                ConfluentSettings.adviceOn(key, definition.names())
                        .ifPresent(advice ->
                                problems.add(key, key + " is a setting of Confluent's Jira connector. " + advice));
            }
        });
        SecretReferences.unresolved(settings, definition).forEach(problems::add);
        for (String prefix : List.of("jira.", "domain.")) {
            Spelling.unknownKeys(settings.keySet(), prefix, definition.names()).forEach(problems::add);
        }
    }
}
