package io.headrace.mirror.codec;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;

/** Says how to make one run of bytes from a similar one: stretches to copy from it, and new bytes between them. */
public final class Delta {
    private static final int BLOCK = Long.BYTES;
    private static final long ODD = 0x9E3779B97F4A7C15L;

    private Delta() {}

    /** All three are Base64. */
    public static String between(String base, String target) {
        byte[] old = Base64.getDecoder().decode(base);
        byte[] wanted = Base64.getDecoder().decode(target);
        int[] blocks = indexOf(old);
        Packer packer = new Packer();
        int done = 0;
        int at = 0;
        while (at + BLOCK <= wanted.length) {
            int from = blocks[cellOf(wanted, at, blocks)];
            if (from + BLOCK > old.length || blockAt(old, from) != blockAt(wanted, at)) {
                at++;
                continue;
            }
            int differs = Arrays.mismatch(old, from, old.length, wanted, at, wanted.length);
            int length = differs < 0 ? wanted.length - at : differs;
            packer.bytes(Arrays.copyOfRange(wanted, done, at));
            packer.unsigned(length);
            packer.unsigned(from);
            at += length;
            done = at;
        }
        packer.bytes(Arrays.copyOfRange(wanted, done, wanted.length));
        packer.unsigned(0);
        return packer.toBase64();
    }

    public static String apply(String base, String delta) {
        byte[] old = Base64.getDecoder().decode(base);
        return Unpacker.readWhole(delta, unpacker -> {
            ByteArrayOutputStream target = new ByteArrayOutputStream(old.length);
            while (true) {
                target.writeBytes(unpacker.bytes());
                int length = (int) unpacker.unsigned();
                if (length == 0) {
                    return Base64.getEncoder().withoutPadding().encodeToString(target.toByteArray());
                }
                target.write(old, (int) unpacker.unsigned(), length);
            }
        });
    }

    /** Where blocks start, by their hash. Of two that collide the first is kept, which costs a few more new bytes. */
    private static int[] indexOf(byte[] bytes) {
        int[] blocks = new int[Integer.highestOneBit(bytes.length | 1)];
        for (int at = (bytes.length / BLOCK - 1) * BLOCK; at >= 0; at -= BLOCK) {
            blocks[cellOf(bytes, at, blocks)] = at;
        }
        return blocks;
    }

    private static int cellOf(byte[] bytes, int at, int[] blocks) {
        return Long.hashCode(blockAt(bytes, at) * ODD) & (blocks.length - 1);
    }

    private static long blockAt(byte[] bytes, int at) {
        return ByteBuffer.wrap(bytes).getLong(at);
    }
}
