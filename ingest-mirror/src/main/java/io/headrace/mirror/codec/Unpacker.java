package io.headrace.mirror.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;

/** Reads what a {@link Packer} wrote. */
public final class Unpacker {
    private final ByteBuffer bytes;
    private final List<String> names = new ArrayList<>();

    private Unpacker(ByteBuffer bytes) {
        this.bytes = bytes;
    }

    /** Throws {@link IllegalArgumentException} unless the reader accounts for the text exactly. */
    public static <T> T readWhole(String base64, Function<Unpacker, T> reader) {
        return readWhole(Base64.getDecoder().decode(base64), reader);
    }

    public static <T> T readWhole(byte[] packed, Function<Unpacker, T> reader) {
        ByteBuffer bytes = ByteBuffer.wrap(packed);
        try {
            T value = reader.apply(new Unpacker(bytes));
            if (bytes.hasRemaining()) {
                throw new IllegalArgumentException("it has bytes left over");
            }
            return value;
        } catch (BufferUnderflowException cutShort) {
            throw new IllegalArgumentException("it is cut short", cutShort);
        }
    }

    public long unsigned() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes.get();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    public long signed() {
        long value = unsigned();
        return (value >>> 1) ^ -(value & 1);
    }

    /** The number of things that follow, each of at least one byte. */
    public int count() {
        long count = unsigned();
        if (count < 0 || count > bytes.remaining()) {
            throw new BufferUnderflowException();
        }
        return (int) count;
    }

    public int hash() {
        return bytes.getInt();
    }

    public String text() {
        return new String(bytes(), UTF_8);
    }

    public byte[] bytes() {
        byte[] value = new byte[count()];
        bytes.get(value);
        return value;
    }

    public String name() {
        int earlier = (int) unsigned();
        if (earlier == 0) {
            names.add(text());
        }
        return names.get(earlier == 0 ? names.size() - 1 : earlier - 1);
    }
}
