package io.headrace.jethro.lineage;

import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.Passwords;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Syntax;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.types.Password;

/** Where OpenLineage events go besides the status topic, and what they call Kafka. */
public record LineageSettings(Optional<URI> endpoint, Optional<Password> apiKey, String kafkaNamespace) {
    static final String URL = "lineage.url";
    static final String API_KEY = "lineage.api.key";
    static final String KAFKA_NAMESPACE = "lineage.kafka.namespace";
    private static final String USUAL_PATH = "/api/v1/lineage";

    public static ConfigDef define(ConfigDef definition) {
        return SettingGroup.in(definition, "Lineage")
                .optional(
                        URL,
                        Syntax.TEXT,
                        "OpenLineage URL",
                        "An endpoint to which each event is also POSTed. With no path, `" + USUAL_PATH + "` is added."
                                + " A failure to post is logged and stops nothing.")
                .secret(API_KEY, "OpenLineage API key", "Sent to `lineage.url` as a bearer token.")
                .defaulted(
                        KAFKA_NAMESPACE,
                        Syntax.TEXT,
                        "kafka",
                        "Kafka namespace",
                        "The topic's namespace in events. Set `kafka://host:port` to match what other producers of lineage call this cluster.")
                .definition();
    }

    public static LineageSettings from(AbstractConfig config) {
        Optional<Password> key = Passwords.find(config, API_KEY);
        if (key.isPresent() && !key.get().value().matches("\\p{Graph}++")) {
            throw new InvalidSetting(API_KEY, "It holds characters that a header cannot. Give the key alone.");
        }
        return new LineageSettings(
                Syntax.TEXT.find(config, URL).map(LineageSettings::endpoint),
                key,
                Syntax.TEXT.get(config, KAFKA_NAMESPACE));
    }

    private static URI endpoint(String typed) {
        var refusal = new InvalidSetting(
                URL, "It must be an http or https URL without credentials, which go in " + API_KEY + ".");
        try {
            var url = new URI(typed);
            if (url.getHost() == null
                    || url.getUserInfo() != null
                    || !String.valueOf(url.getScheme()).matches("(?i)https?")) {
                throw refusal;
            }
            return url.getPath().length() > 1 || url.getQuery() != null ? url : url.resolve(USUAL_PATH);
        } catch (URISyntaxException e) {
            throw refusal;
        }
    }
}
