package io.headrace.mirror.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/** Writes numbers in as few bytes as they need: every worker holds the ledger in its heap several times. */
public final class Packer {
    // Not a ByteArrayOutputStream, which takes a lock for each byte.
    private byte[] bytes = new byte[512];
    private int size;

    private final List<String> names = new ArrayList<>();

    public void unsigned(long value) {
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            write((int) (rest & 0x7F) | 0x80);
            rest >>>= 7;
        }
        write((int) rest);
    }

    public void signed(long value) {
        unsigned((value << 1) ^ (value >> 63));
    }

    public void hash(int value) {
        for (int shift = 24; shift >= 0; shift -= 8) {
            write(value >>> shift);
        }
    }

    public void text(String value) {
        bytes(value.getBytes(UTF_8));
    }

    public void bytes(byte[] value) {
        unsigned(value.length);
        reserve(value.length);
        System.arraycopy(value, 0, bytes, size, value.length);
        size += value.length;
    }

    /** A text that is spelled out only the first time. */
    public void name(String value) {
        unsigned(names.indexOf(value) + 1L);
        if (!names.contains(value)) {
            names.add(value);
            text(value);
        }
    }

    private void write(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
    }

    private void reserve(int more) {
        if (size + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, size + more));
        }
    }

    public byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    public String toBase64() {
        return Base64.getEncoder().withoutPadding().encodeToString(toBytes());
    }
}
