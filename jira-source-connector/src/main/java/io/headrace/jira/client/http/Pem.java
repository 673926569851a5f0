package io.headrace.jira.client.http;

import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.types.Password;

/** PEM inside a setting, where its line breaks have often become spaces or a literal {@code \n}. */
final class Pem {
    private Pem() {}

    static Certificate[] certificates(Password pem) throws GeneralSecurityException {
        List<byte[]> blocks = blocks(pem, "CERTIFICATE", "");
        CertificateFactory factory = CertificateFactory.getInstance("X.509");
        Certificate[] certificates = new Certificate[blocks.size()];
        for (int i = 0; i < certificates.length; i++) {
            certificates[i] = factory.generateCertificate(new ByteArrayInputStream(blocks.get(i)));
        }
        return certificates;
    }

    static PrivateKey key(Password pem, Certificate certificate) throws GeneralSecurityException {
        byte[] encoded = blocks(pem, "PRIVATE KEY", "; convert the key with openssl pkcs8 -topk8 -nocrypt")
                .get(0);
        return KeyFactory.getInstance(certificate.getPublicKey().getAlgorithm())
                .generatePrivate(new PKCS8EncodedKeySpec(encoded));
    }

    private static List<byte[]> blocks(Password pem, String label, String remedy) {
        List<byte[]> blocks = Pattern.compile("-BEGIN " + label + "-+([^-]+)-+END")
                .matcher(pem.value().replace("\\n", "\n").replace("\\r", ""))
                .results()
                .map(block -> Base64.getMimeDecoder().decode(block.group(1)))
                .toList();
        if (blocks.isEmpty()) {
            throw new IllegalArgumentException("it has no -----BEGIN " + label + "----- block" + remedy);
        }
        return blocks;
    }
}
