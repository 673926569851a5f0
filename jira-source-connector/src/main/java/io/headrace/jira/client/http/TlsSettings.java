package io.headrace.jira.client.http;

import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.Passwords;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Syntax;
import java.io.File;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.Optional;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import okhttp3.OkHttpClient;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.types.Password;
import org.jspecify.annotations.Nullable;

/** A private CA and a client certificate, under the names that Kafka's own clients use. Files are read on use. */
record TlsSettings(
        Optional<String> trustStore,
        Optional<Password> trustStorePassword,
        Optional<Password> trustedCertificates,
        Optional<String> keyStore,
        Optional<Password> keyStorePassword,
        Optional<Password> keyPassword,
        Optional<Password> key,
        Optional<Password> chain) {
    private static final String TRUST_STORE = "jira.ssl.truststore.location";
    private static final String TRUST_STORE_PASSWORD = "jira.ssl.truststore.password";
    private static final String TRUSTED_CERTIFICATES = "jira.ssl.truststore.certificates";
    static final String KEY_STORE = "jira.ssl.keystore.location";
    private static final String KEY_STORE_PASSWORD = "jira.ssl.keystore.password";
    private static final String KEY_PASSWORD = "jira.ssl.key.password";
    private static final String KEY = "jira.ssl.keystore.key";
    private static final String CHAIN = "jira.ssl.keystore.certificate.chain";

    private static final String IN_MEMORY = "unused";

    static ConfigDef define(ConfigDef definition) {
        return SettingGroup.in(definition, "Network")
                .optional(
                        TRUST_STORE,
                        Syntax.TEXT,
                        "Trust store",
                        "A JKS or PKCS12 file on every worker, with the CAs to trust instead of the JVM's."
                                + " Host names are always verified.")
                .secret(TRUST_STORE_PASSWORD, "Trust store password", "The trust store's password.")
                .secret(TRUSTED_CERTIFICATES, "Trusted certificates", "The CAs to trust instead of the JVM's, as PEM.")
                .optional(
                        KEY_STORE,
                        Syntax.TEXT,
                        "Key store",
                        "A JKS or PKCS12 file on every worker, with the client certificate and its key.")
                .secret(KEY_STORE_PASSWORD, "Key store password", "The key store's password.")
                .secret(KEY_PASSWORD, "Key password", "The password of the key in the key store, if it has its own.")
                .secret(KEY, "Client key", "The client certificate's key, as unencrypted PKCS#8 PEM.")
                .secret(CHAIN, "Client certificate", "The client certificate followed by its issuers, as PEM.")
                .definition();
    }

    static TlsSettings from(AbstractConfig config) {
        TlsSettings tls = new TlsSettings(
                Syntax.TEXT.find(config, TRUST_STORE),
                Passwords.find(config, TRUST_STORE_PASSWORD),
                Passwords.find(config, TRUSTED_CERTIFICATES),
                Syntax.TEXT.find(config, KEY_STORE),
                Passwords.find(config, KEY_STORE_PASSWORD),
                Passwords.find(config, KEY_PASSWORD),
                Passwords.find(config, KEY),
                Passwords.find(config, CHAIN));
        if (tls.trustStore.isPresent() && tls.trustedCertificates.isPresent()) {
            throw new InvalidSetting(TRUSTED_CERTIFICATES, "Give either this or " + TRUST_STORE + ", not both.");
        }
        if (tls.keyStore.isPresent() && tls.key.isPresent()) {
            throw new InvalidSetting(KEY, "Give either this or " + KEY_STORE + ", not both.");
        }
        if (tls.key.isPresent() != tls.chain.isPresent()) {
            throw new InvalidSetting(tls.key.isPresent() ? CHAIN : KEY, "Give both the client's key and certificate.");
        }
        return tls;
    }

    void applyTo(OkHttpClient.Builder client) {
        if (trustStore.isEmpty() && trustedCertificates.isEmpty() && keyStore.isEmpty() && key.isEmpty()) {
            return;
        }
        TrustManager[] trust = load(trustKey(), this::trustManagers);
        KeyManager[] keys = load(key.isPresent() ? KEY : KEY_STORE, this::keyManagers);
        SSLContext context = load(trustKey(), () -> {
            SSLContext created = SSLContext.getInstance("TLS");
            created.init(keys, trust, null);
            return created;
        });
        client.sslSocketFactory(context.getSocketFactory(), (X509TrustManager) trust[0]);
    }

    /** The setting to correct when the site's certificate is not trusted. */
    String trustKey() {
        return trustStore.isPresent() ? TRUST_STORE : TRUSTED_CERTIFICATES;
    }

    private TrustManager[] trustManagers() throws GeneralSecurityException, IOException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(trusted());
        return factory.getTrustManagers();
    }

    private @Nullable KeyStore trusted() throws GeneralSecurityException, IOException {
        if (trustedCertificates.isEmpty()) {
            return trustStore.isEmpty() ? null : file(trustStore.get(), trustStorePassword);
        }
        KeyStore store = emptyStore();
        for (Certificate certificate : Pem.certificates(trustedCertificates.get())) {
            store.setCertificateEntry("ca-" + store.size(), certificate);
        }
        return store;
    }

    private KeyManager[] keyManagers() throws GeneralSecurityException, IOException {
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        if (keyStore.isPresent()) {
            factory.init(file(keyStore.get(), keyStorePassword), characters(keyPassword.or(() -> keyStorePassword)));
        } else if (key.isPresent() && chain.isPresent()) {
            Certificate[] certificates = load(CHAIN, () -> Pem.certificates(chain.orElseThrow()));
            KeyStore store = emptyStore();
            store.setKeyEntry("client", Pem.key(key.get(), certificates[0]), IN_MEMORY.toCharArray(), certificates);
            factory.init(store, IN_MEMORY.toCharArray());
        } else {
            return new KeyManager[0];
        }
        return factory.getKeyManagers();
    }

    private static KeyStore file(String path, Optional<Password> password)
            throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance(new File(path), characters(password));
        if (store.size() == 0) {
            throw new IOException("it is empty, or needs its password");
        }
        return store;
    }

    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        return store;
    }

    private static char @Nullable [] characters(Optional<Password> password) {
        return password.map(secret -> secret.value().toCharArray()).orElse(null);
    }

    private static <T> T load(String key, Loader<T> loader) {
        try {
            return loader.load();
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw new InvalidSetting(key, "It cannot be read: " + e.getMessage() + ".");
        }
    }

    private interface Loader<T> {
        T load() throws GeneralSecurityException, IOException;
    }
}
