package io.headrace.jira.client.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.Passwords;
import java.util.Optional;
import java.util.regex.Pattern;
import okio.ByteString;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.types.Password;

/** Reads secret settings without ever quoting them. */
final class Secrets {
    private static final Pattern TOKEN = Pattern.compile("[!-~]+");

    private Secrets() {}

    /** A secret that must fit in an HTTP header as it is. */
    static Optional<Password> findToken(AbstractConfig config, String key) {
        Optional<Password> token = Passwords.find(config, key);
        if (token.isPresent() && !isToken(token.get().value())) {
            throw new InvalidSetting(key, "It holds a space or a character that no token has. Copy the token again.");
        }
        return token;
    }

    static boolean isToken(String text) {
        return TOKEN.matcher(text).matches();
    }

    /** 32 bytes that stand for a secret in one context, and do not reveal it. */
    static ByteString derive(Password secret, String... context) {
        return ByteString.encodeString(String.join("\n", context), UTF_8)
                .hmacSha256(ByteString.encodeString(secret.value(), UTF_8));
    }
}
