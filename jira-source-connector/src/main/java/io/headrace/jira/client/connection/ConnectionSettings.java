package io.headrace.jira.client.connection;

import io.headrace.ingest.settings.SettingGroup;
import io.headrace.jira.client.auth.Credentials;
import io.headrace.jira.client.discovery.SiteUrl;
import io.headrace.jira.client.http.Addresses;
import io.headrace.jira.client.http.NetworkSettings;
import java.util.Optional;
import okhttp3.HttpUrl;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;

/** Where the site is, how to sign in to it, and how requests travel. */
public final class ConnectionSettings {
    public static final String URL = Addresses.SITE_URL;

    final SiteUrl url;
    final Optional<HttpUrl> gateway;
    final Credentials credentials;
    final NetworkSettings network;

    private ConnectionSettings(AbstractConfig config) {
        url = SiteUrl.of(Addresses.withoutCredentials(URL, Addresses.HTTPS.get(config, URL)));
        gateway = Addresses.find(config, Addresses.GATEWAY_URL, Addresses.HTTPS);
        credentials = Credentials.from(config);
        network = NetworkSettings.from(config);
    }

    public static ConfigDef define(ConfigDef definition) {
        SettingGroup.in(definition, "Site")
                .required(
                        URL,
                        Addresses.HTTPS,
                        "Jira URL",
                        "The site's address, Cloud or Data Center. The address of any of its pages will do."
                                + " Offsets belong to the base URL that the site reports, so another proxy or account"
                                + " keeps them. Another site is refused; for a renamed one, the error says which offset"
                                + " to edit.")
                .optional(
                        Addresses.GATEWAY_URL,
                        Addresses.HTTPS,
                        "Cloud gateway URL",
                        "Where OAuth and scoped API tokens reach Cloud, if not at https://api.atlassian.com.");
        Credentials.define(definition);
        return NetworkSettings.define(definition);
    }

    public static ConnectionSettings from(AbstractConfig config) {
        return new ConnectionSettings(config);
    }

    public int maxConcurrentRequests() {
        return network.maxConcurrentRequests();
    }

    /** Whether signing in spends a refresh token, whose successor only a running task can store. */
    public boolean rotatesToken() {
        return credentials instanceof Credentials.OAuth oauth
                && oauth.refreshToken().isPresent();
    }
}
