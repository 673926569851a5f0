package io.headrace.mirror.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** Writes numbers in as few bytes as they need: every worker holds the ledger in its heap several times. */
public final class Packer {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(512);

    private final List<String> names = new ArrayList<>();

    public void unsigned(long value) {
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            bytes.write((int) (rest & 0x7F) | 0x80);
            rest >>>= 7;
        }
        bytes.write((int) rest);
    }

    public void signed(long value) {
        unsigned((value << 1) ^ (value >> 63));
    }

    public void hash(int value) {
        for (int shift = 24; shift >= 0; shift -= 8) {
            bytes.write(value >>> shift);
        }
    }

    public void text(String value) {
        bytes(value.getBytes(UTF_8));
    }

    public void bytes(byte[] value) {
        unsigned(value.length);
        bytes.writeBytes(value);
    }

    /** A text that is spelled out only the first time. */
    public void name(String value) {
        unsigned(names.indexOf(value) + 1L);
        if (!names.contains(value)) {
            names.add(value);
            text(value);
        }
    }

    public byte[] toBytes() {
        return bytes.toByteArray();
    }

    public String toBase64() {
        return Base64.getEncoder().withoutPadding().encodeToString(bytes.toByteArray());
    }
}
