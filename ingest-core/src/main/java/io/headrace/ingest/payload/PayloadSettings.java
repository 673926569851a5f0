package io.headrace.ingest.payload;

import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Syntax;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/** The {@code payload.*} settings. Reading them opens nothing. */
public final class PayloadSettings {
    public static final String STORE = "payload.store";
    static final String RETRY_TIMEOUT = "payload.retry.timeout";

    private static final Syntax<URI> LOCATION = Syntax.address(
                    "URI", text -> text.startsWith("/") ? "file://" + text : text)
            .map(PayloadSettings::withKnownScheme);

    private static final Map<String, PayloadStore.Provider> PROVIDERS = providers();

    private final Optional<URI> location;
    private final AbstractConfig config;

    private PayloadSettings(AbstractConfig config) {
        this.location = LOCATION.find(config, STORE);
        this.config = config;
    }

    /** Reads the settings, or throws an {@link InvalidSetting}. */
    public static PayloadSettings from(AbstractConfig config) {
        PayloadSettings settings = new PayloadSettings(config);
        settings.location.ifPresent(place -> provider(place.getScheme()).validate(place, config));
        return settings;
    }

    Duration retryTimeout() {
        return Syntax.POSITIVE_DURATION.get(config, RETRY_TIMEOUT);
    }

    public static ConfigDef define(ConfigDef definition) {
        SettingGroup group = SettingGroup.in(definition, "Large payloads")
                .optional(
                        STORE,
                        LOCATION,
                        "Payload store",
                        "Where content too large for Kafka goes: `file:///directory` or `s3://bucket/prefix`."
                                + " Validation tries it: on S3, by uploading `.headrace-check` with a wrong checksum, which"
                                + " stores nothing. Uploads carry `Content-MD5`, as Object Lock requires.")
                .defaulted(
                        RETRY_TIMEOUT,
                        Syntax.POSITIVE_DURATION,
                        "10m",
                        "Payload retry timeout",
                        "How long to keep trying to read or store a payload before the task fails."
                                + " Outages, throttling and expired tokens are retried, as is an upload that takes over a"
                                + " minute plus a second per 100 kB. A missing bucket or permission fails at once.");
        PROVIDERS.values().forEach(provider -> provider.define(group));
        return definition;
    }

    /** Opens the configured store, without contacting it. */
    public Optional<PayloadStore> openStore() {
        return location.map(place -> provider(place.getScheme()).open(place, config));
    }

    /** Contacts the configured store, and gives a message under its key if it would not take a payload. */
    public Map<String, String> tryStore() {
        try (PayloadStore store = openStore().orElse(null)) {
            if (store != null) {
                store.check();
            }
            return Map.of();
        } catch (IOException e) {
            return Map.of(
                    STORE, "The store is not available: " + e.getMessage() + ". Check its address, and that it is up.");
        } catch (ConnectException | ConfigException e) {
            return Map.of(STORE, String.valueOf(e.getMessage()));
        }
    }

    private static URI withKnownScheme(URI location) {
        provider(location.getScheme());
        return location;
    }

    private static PayloadStore.Provider provider(@Nullable String scheme) {

        PayloadStore.Provider provider = scheme == null ? null : PROVIDERS.get(scheme.toLowerCase(Locale.ROOT));
        if (provider == null) {
            throw new IllegalArgumentException("Start it with " + String.join(":// or ", PROVIDERS.keySet()) + "://.");
        }
        return provider;
    }

    private static Map<String, PayloadStore.Provider> providers() {
        Map<String, PayloadStore.Provider> providers = new TreeMap<>();
        ServiceLoader.load(PayloadStore.Provider.class, PayloadStore.class.getClassLoader())
                .forEach(provider -> providers.put(provider.scheme(), provider));
        return providers;
    }
}
