package io.headrace.jira.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** Writes numbers in as few bytes as they need: every worker holds the ledger in its heap several times. */
final class Packer {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(512);

    private final List<String> names = new ArrayList<>();

    void unsigned(long value) {
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            bytes.write((int) (rest & 0x7F) | 0x80);
            rest >>>= 7;
        }
        bytes.write((int) rest);
    }

    void signed(long value) {
        unsigned((value << 1) ^ (value >> 63));
    }

    void hash(int value) {
        for (int shift = 24; shift >= 0; shift -= 8) {
            bytes.write(value >>> shift);
        }
    }

    void text(String value) {
        byte[] encoded = value.getBytes(UTF_8);
        unsigned(encoded.length);
        bytes.writeBytes(encoded);
    }

    /** A text that is spelled out only the first time. */
    void name(String value) {
        unsigned(names.indexOf(value) + 1L);
        if (!names.contains(value)) {
            names.add(value);
            text(value);
        }
    }

    String toBase64() {
        return Base64.getEncoder().withoutPadding().encodeToString(bytes.toByteArray());
    }
}
