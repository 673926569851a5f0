package io.headrace.jira.client.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import okio.Buffer;
import okio.ByteString;
import org.apache.kafka.common.config.types.Password;

/**
 * Encrypts grants for the offsets with AES-GCM. The key is derived from the client secret and the configured refresh
 * token. So once a new token is configured, the stored grant no longer opens and the new token is used.
 */
final class GrantCipher {
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final ByteString key;

    GrantCipher(String clientId, Password clientSecret, Password configuredToken) {
        key = Secrets.derive(clientSecret, "headrace oauth grant", clientId, configuredToken.value());
    }

    /** Identifies the grants that descend from the configured token, without revealing the key. */
    ByteString chain() {
        return key.sha256();
    }

    String seal(Grant grant) {
        String plain = String.join(
                "\n",
                Long.toString(grant.generation()),
                grant.accessToken().value(),
                grant.refreshToken().orElseThrow().value(),
                grant.due().toString(),
                grant.expires().toString());
        byte[] nonce = new byte[NONCE_BYTES];
        RANDOM.nextBytes(nonce);
        try {
            byte[] sealed = cipher(Cipher.ENCRYPT_MODE, nonce).doFinal(plain.getBytes(UTF_8));
            return new Buffer().write(nonce).write(sealed).readByteString().base64();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JVM has AES-GCM", e);
        }
    }

    /** Empty if it was sealed under other credentials, or was changed since. */
    Optional<Grant> open(String text) {
        ByteString sealed = ByteString.decodeBase64(text);
        if (sealed == null || sealed.size() < NONCE_BYTES + TAG_BITS / 8) {
            return Optional.empty();
        }
        try {
            byte[] plain = cipher(
                            Cipher.DECRYPT_MODE,
                            sealed.substring(0, NONCE_BYTES).toByteArray())
                    .doFinal(sealed.substring(NONCE_BYTES).toByteArray());
            String[] parts = new String(plain, UTF_8).split("\n", -1);
            return Optional.of(new Grant(
                    Long.parseLong(parts[0]),
                    new Password(parts[1]),
                    Optional.of(new Password(parts[2])),
                    Instant.parse(parts[3]),
                    Instant.parse(parts[4])));
        } catch (GeneralSecurityException e) {
            return Optional.empty();
        }
    }

    private Cipher cipher(int mode, byte[] nonce) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, new SecretKeySpec(key.toByteArray(), "AES"), new GCMParameterSpec(TAG_BITS, nonce));
        return cipher;
    }
}
