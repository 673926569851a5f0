package io.headrace.jira.client.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.Passwords;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Syntax;
import io.headrace.jira.client.http.Addresses;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.types.Password;

/** How to sign in. The kind follows from which settings are given. */
public sealed interface Credentials {
    String USERNAME = "jira.username";
    String API_TOKEN = "jira.api.token";
    String PASSWORD = "jira.password";
    String CLIENT_ID = "jira.oauth.client.id";
    String CLIENT_SECRET = "jira.oauth.client.secret";
    String REFRESH_TOKEN = "jira.oauth.refresh.token";
    String SCOPE = "jira.oauth.scope";
    String REDIRECT_URI = "jira.oauth.redirect.uri";
    String TOKEN_URL = "jira.oauth.token.url";

    /** The setting to correct when Jira refuses these credentials. */
    String key();

    record Anonymous() implements Credentials {
        @Override
        public String key() {
            return API_TOKEN;
        }
    }

    record Basic(String username, Password secret, String key) implements Credentials {
        String header() {
            return okhttp3.Credentials.basic(username, secret.value(), UTF_8);
        }
    }

    record Bearer(Password token) implements Credentials {
        @Override
        public String key() {
            return API_TOKEN;
        }
    }

    record OAuth(
            String clientId,
            Password clientSecret,
            Optional<Password> refreshToken,
            Optional<String> scope,
            Optional<String> redirectUri,
            Optional<HttpUrl> tokenUrl)
            implements Credentials {
        @Override
        public String key() {
            return refreshToken.isPresent() ? REFRESH_TOKEN : CLIENT_SECRET;
        }
    }

    static ConfigDef define(ConfigDef definition) {
        return SettingGroup.in(definition, "Sign-in")
                .optional(
                        USERNAME,
                        Syntax.TEXT,
                        "User",
                        "The account's e-mail address on Cloud, or its user name on Data Center. Leave it out with a"
                                + " personal access token, with OAuth, and to read anonymously.")
                .secret(
                        API_TOKEN,
                        "API token",
                        "With a user, a Cloud API token, scoped or not. Alone, a personal access token of Data Center.")
                .secret(
                        PASSWORD,
                        "Password",
                        "The user's password on Data Center."
                                + " A few failures lock the account, so each worker waits 10 minutes before it tries a"
                                + " refused password again.")
                .optional(CLIENT_ID, Syntax.TEXT, "OAuth client id", "The id of an OAuth app or service account.")
                .secret(CLIENT_SECRET, "OAuth client secret", "The secret that belongs to the client id.")
                .secret(
                        REFRESH_TOKEN,
                        "OAuth refresh token",
                        "The first refresh token of a user's grant. Its successors are kept, encrypted, in the"
                                + " connector's offsets. Leave it out to use client credentials."
                                + " A new value replaces the stored token. Validation never spends it, so mistakes in"
                                + " the filter fail the task instead. Without exactly-once, other tasks may wait one"
                                + " offset flush for the first token.")
                .optional(
                        SCOPE,
                        Syntax.TEXT,
                        "OAuth scope",
                        "The scope to ask for with client credentials. By default READ on Data Center and none on"
                                + " Cloud.")
                .optional(
                        REDIRECT_URI,
                        Syntax.TEXT,
                        "OAuth redirect URI",
                        "The redirect URI that the refresh token was granted with. Data Center needs it.")
                .optional(
                        TOKEN_URL,
                        Addresses.HTTPS,
                        "OAuth token URL",
                        "Where to get tokens, if not from Atlassian (Cloud) or the site itself (Data Center).")
                .definition();
    }

    static Credentials from(AbstractConfig config) {
        Optional<String> username = Syntax.TEXT.find(config, USERNAME);
        Optional<Password> token = Secrets.findToken(config, API_TOKEN);
        Optional<Password> password = Passwords.find(config, PASSWORD);
        Optional<Credentials> oauth = oauth(config);
        if (oauth.isPresent()) {
            if (token.isPresent() || password.isPresent()) {
                throw new InvalidSetting(
                        token.isPresent() ? API_TOKEN : PASSWORD, "Give either this or the OAuth settings, not both.");
            }
            return oauth.get();
        }
        if (token.isPresent() && password.isPresent()) {
            throw new InvalidSetting(PASSWORD, "Give either this or " + API_TOKEN + ", not both.");
        }
        if (username.isEmpty()) {
            if (password.isPresent()) {
                throw new InvalidSetting(USERNAME, "It is needed with " + PASSWORD + ".");
            }
            return token.<Credentials>map(Bearer::new).orElseGet(Anonymous::new);
        }
        return token.map(secret -> new Basic(username.get(), secret, API_TOKEN))
                .or(() -> password.map(secret -> new Basic(username.get(), secret, PASSWORD)))
                .orElseThrow(() -> new InvalidSetting(
                        API_TOKEN, "Give this or " + PASSWORD + ", or leave out " + USERNAME + " to be anonymous."));
    }

    private static Optional<Credentials> oauth(AbstractConfig config) {
        Optional<String> id = Syntax.TEXT.find(config, CLIENT_ID);
        Optional<Password> secret = Passwords.find(config, CLIENT_SECRET);
        Optional<Password> refreshToken = Secrets.findToken(config, REFRESH_TOKEN);
        Optional<String> scope = Syntax.TEXT.find(config, SCOPE);
        Optional<String> redirectUri = Syntax.TEXT.find(config, REDIRECT_URI);
        if (Stream.of(id, secret, refreshToken, scope, redirectUri).allMatch(Optional::isEmpty)) {
            return Optional.empty();
        }
        return Optional.of(new OAuth(
                id.orElseThrow(() -> new InvalidSetting(CLIENT_ID, "OAuth needs it.")),
                secret.orElseThrow(() -> new InvalidSetting(CLIENT_SECRET, "OAuth needs it.")),
                refreshToken,
                scope,
                redirectUri,
                Addresses.find(config, TOKEN_URL, Addresses.HTTPS)));
    }
}
