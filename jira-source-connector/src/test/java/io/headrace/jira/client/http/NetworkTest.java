package io.headrace.jira.client.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.client.Site;
import io.headrace.jira.client.Unavailable;
import io.headrace.jira.client.auth.SharedAuthState;
import io.headrace.jira.client.connection.JiraClient;
import io.headrace.simulator.jira.JiraServer;
import io.headrace.simulator.jira.JiraSimulator;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real TLS and a real proxy, on loopback. */
class NetworkTest {
    private static final HeldCertificate CA =
            new HeldCertificate.Builder().certificateAuthority(0).build();
    private static final HeldCertificate CLIENT =
            new HeldCertificate.Builder().signedBy(CA).build();
    private static final String TRUSTED = "jira.ssl.truststore.certificates";

    private final InProcessSite site = new InProcessSite(JiraSimulator.dataCenter());

    @ParameterizedTest
    @ValueSource(strings = {"\n", " ", "\\n", "\r\n"})
    void trustsAPrivateCaGivenAsPem(String lineBreak) {
        String bundle =
                (new HeldCertificate.Builder().build().certificatePem() + CA.certificatePem()).replace("\n", lineBreak);
        try (JiraServer server = serveTls("127.0.0.1", false)) {
            assertThat(connect(server.url(), TRUSTED, bundle).address()).isEqualTo(server.url());
        }
    }

    @Test
    void refusesAnUnknownCaOrAnotherHostsCertificate() {
        try (JiraServer server = serveTls("other.invalid", false)) {
            assertThatExceptionOfType(Unavailable.class)
                    .isThrownBy(() -> connect(server.url()))
                    .withMessageContainingAll("not trusted", TRUSTED);
            assertThatThrownBy(() -> connect(server.url(), TRUSTED, CA.certificatePem()))
                    .hasMessageContaining("another host name");
            assertThat(site.simulator.counters().requests()).isZero();
        }
    }

    @Test
    void presentsAClientCertificateGivenAsPem() {
        try (JiraServer server = serveTls("127.0.0.1", true)) {
            assertThatThrownBy(() -> connect(server.url(), TRUSTED, CA.certificatePem(), "stall.timeout", "1m"))
                    .isInstanceOf(Unavailable.class);

            Site reached = connect(
                    server.url(),
                    TRUSTED,
                    CA.certificatePem(),
                    "jira.ssl.keystore.key",
                    CLIENT.privateKeyPkcs8Pem(),
                    "jira.ssl.keystore.certificate.chain",
                    CLIENT.certificatePem());

            assertThat(reached.address()).isEqualTo(server.url());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"JKS", "PKCS12"})
    void readsTrustAndKeyStores(String type, @TempDir Path folder) throws Exception {
        KeyStore store = KeyStore.getInstance(type);
        store.load(null, null);
        store.setCertificateEntry("ca", CA.certificate());
        store.setKeyEntry("client", CLIENT.keyPair().getPrivate(), "for-key".toCharArray(), new Certificate[] {
            CLIENT.certificate(), CA.certificate()
        });
        Path file = folder.resolve("store");
        try (OutputStream output = Files.newOutputStream(file)) {
            store.store(output, "for-store".toCharArray());
        }
        try (JiraServer server = serveTls("127.0.0.1", true)) {
            Map<String, String> settings = site.settings("jira.url", server.url(), "jira.ssl.key.password", "for-key");
            for (String kind : List.of("truststore", "keystore")) {
                settings.put("jira.ssl." + kind + ".location", file.toString());
                settings.put("jira.ssl." + kind + ".password", "for-store");
            }
            assertThat(connect(settings).address()).isEqualTo(server.url());

            settings.put("jira.ssl.keystore.password", "mistyped");
            assertThatThrownBy(() -> connect(settings)).hasMessageContainingAll("jira.ssl.keystore", "password");
        }
    }

    @Test
    void namesTheSettingThatCannotBeRead() {
        assertThatThrownBy(() -> connect("https://127.0.0.1", TRUSTED, "/etc/ca.pem"))
                .hasMessageContainingAll(TRUSTED, "BEGIN CERTIFICATE");
        assertThatThrownBy(() -> connect("https://127.0.0.1", "jira.ssl.truststore.location", "/no/such.jks"))
                .hasMessageContainingAll("jira.ssl.truststore.location", "/no/such.jks");
    }

    @ParameterizedTest
    @ValueSource(strings = {"http", "https"})
    void goesThroughAProxyWhoseCredentialsNeverReachJira(String scheme) throws IOException {
        List<String> leaked = new CopyOnWriteArrayList<>();
        site.simulator.beforeRequest(request -> leaked.add(request.header("Proxy-Authorization")));
        try (JiraServer server = scheme.equals("https") ? serveTls("jira.invalid", false) : site.simulator.serve();
                TestProxy proxy = new TestProxy("user", "right", server.port())) {
            Map<String, String> settings = site.settings(
                    "jira.url",
                    scheme + "://jira.invalid",
                    "jira.proxy.url",
                    proxy.address(),
                    TRUSTED,
                    CA.certificatePem());
            assertThatThrownBy(() -> connect(settings)).hasMessageContainingAll("407", "jira.proxy.username");

            settings.putAll(Map.of("jira.proxy.username", "user", "jira.proxy.password", "wrong"));
            assertThatThrownBy(() -> connect(settings)).hasMessageContaining("407");
            assertThat(proxy.requestLines).hasSize(2);

            settings.put("jira.proxy.password", "right");
            assertThat(connect(settings).address()).isEqualTo(server.url());
            assertThat(proxy.requestLines).allMatch(line -> line.contains("jira.invalid"));
            assertThat(leaked).containsOnly("");
        }
    }

    private JiraServer serveTls(String host, boolean needsClientCertificate) {
        HeldCertificate certificate = new HeldCertificate.Builder()
                .addSubjectAlternativeName(host)
                .signedBy(CA)
                .build();
        HandshakeCertificates tls = new HandshakeCertificates.Builder()
                .heldCertificate(certificate)
                .addTrustedCertificate(CA.certificate())
                .build();
        return site.simulator.serveTls(tls.sslContext(), needsClientCertificate);
    }

    private Site connect(String url, String... more) {
        Map<String, String> settings = site.settings(more);
        settings.put("jira.url", url);
        return connect(settings);
    }

    private Site connect(Map<String, String> settings) {
        try (JiraClient jira = site.client(settings, new SharedAuthState(site.clock, List.of()))) {
            return jira.site();
        }
    }
}
