package io.headrace.jira.client.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.Passwords;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Syntax;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.types.Password;

/** An HTTP proxy, and the value of its {@code Proxy-Authorization} header if it needs one. */
record ProxySettings(HttpUrl url, Optional<Password> authorization) {
    static final String URL = "jira.proxy.url";
    static final String USERNAME = "jira.proxy.username";
    static final String PASSWORD = "jira.proxy.password";

    private static final String HEADER = "Proxy-Authorization";
    private static final Syntax<HttpUrl> PLAIN_URL = Addresses.HTTP.where(
            url -> !url.isHttps(), "Reach the proxy by http. Requests to an https site are still encrypted.");

    /** The proxy asked for credentials and did not get any that it accepts. */
    static final class Refused extends IOException {
        private static final long serialVersionUID = 1L;
    }

    static ConfigDef define(ConfigDef definition) {
        return SettingGroup.in(definition, "Network")
                .optional(
                        URL,
                        PLAIN_URL,
                        "Proxy",
                        "An HTTP proxy for all requests, as in http://proxy.example.com:3128. By default the JVM's"
                                + " proxy settings apply.")
                .optional(USERNAME, Syntax.TEXT, "Proxy user", "The user for basic authentication at the proxy.")
                .secret(PASSWORD, "Proxy password", "The proxy user's password.")
                .definition();
    }

    static Optional<ProxySettings> from(AbstractConfig config) {
        Optional<HttpUrl> url = Addresses.find(config, URL, PLAIN_URL);
        Optional<String> username = Syntax.TEXT.find(config, USERNAME);
        Optional<Password> password = Passwords.find(config, PASSWORD);
        if (username.isPresent() != password.isPresent()) {
            throw new InvalidSetting(
                    username.isPresent() ? PASSWORD : USERNAME, "Give both the proxy's user and its password.");
        }
        if (username.isPresent() && url.isEmpty()) {
            throw new InvalidSetting(URL, "It is needed with " + USERNAME + ".");
        }
        return url.map(address -> new ProxySettings(
                address,
                username.flatMap(user ->
                        password.map(secret -> new Password(okhttp3.Credentials.basic(user, secret.value(), UTF_8))))));
    }

    void applyTo(OkHttpClient.Builder client) {
        client.proxy(new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(url.host(), url.port())));
        // OkHttp asks once before it opens a tunnel, and again after each 407.
        client.proxyAuthenticator((route, response) -> {
            Request request = response.request();
            boolean preemptive = "OkHttp-Preemptive".equals(response.header("Proxy-Authenticate"));
            if (!preemptive) {
                throw new Refused();
            }
            return authorization.isPresent() ? signed(request) : null;
        });
        // Without a tunnel the proxy reads the request itself. Inside one, the header would reach the site.
        client.addNetworkInterceptor(
                chain -> chain.proceed(chain.request().isHttps() ? chain.request() : signed(chain.request())));
    }

    private Request signed(Request request) {
        return authorization
                .map(value -> request.newBuilder().header(HEADER, value.value()).build())
                .orElse(request);
    }
}
