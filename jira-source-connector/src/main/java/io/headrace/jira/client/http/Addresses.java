package io.headrace.jira.client.http;

import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.Syntax;
import java.util.Optional;
import okhttp3.HttpUrl;
import org.apache.kafka.common.config.AbstractConfig;

/** Settings that hold an address. The scheme may be left out. */
public final class Addresses {
    public static final String SITE_URL = "jira.url";
    public static final String GATEWAY_URL = "jira.gateway.url";

    public static final Syntax<HttpUrl> HTTPS = Syntax.of("URL", text -> parse(text, "https"));
    static final Syntax<HttpUrl> HTTP = Syntax.of("URL", text -> parse(text, "http"));

    private Addresses() {}

    public static Optional<HttpUrl> find(AbstractConfig config, String key, Syntax<HttpUrl> syntax) {
        return syntax.find(config, key).map(url -> withoutCredentials(key, url));
    }

    /** Refuses credentials inside an address, where they would be logged, without quoting it. */
    public static HttpUrl withoutCredentials(String key, HttpUrl url) {
        if (!url.username().isEmpty() || !url.password().isEmpty()) {
            throw new InvalidSetting(key, "Put the user and the password in their own settings, not in the address.");
        }
        return url;
    }

    public static String withoutTrailingSlash(HttpUrl url) {
        return url.toString().replaceFirst("/$", "");
    }

    public static boolean sameOrigin(HttpUrl one, HttpUrl other) {
        return one.scheme().equals(other.scheme()) && one.host().equals(other.host()) && one.port() == other.port();
    }

    private static HttpUrl parse(String typed, String usualScheme) {
        // Mail and chat put an address in angle brackets, and shell scripts in quotes.
        String text = typed.replaceAll("^[\"'<]+|[\"'>]+$", "");
        boolean hasScheme = text.matches("(?is)([a-z0-9]+://|https?:).*");
        HttpUrl url = HttpUrl.parse(hasScheme ? text : usualScheme + "://" + text);
        if (url == null || text.contains("${")) {
            throw new IllegalArgumentException("Give an http or https address.");
        }
        return url;
    }
}
