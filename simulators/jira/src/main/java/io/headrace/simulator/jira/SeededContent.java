package io.headrace.simulator.jira;

import java.io.InputStream;
import java.util.SplittableRandom;

/** Any number of incompressible bytes, the same for the same seed however they are read. */
final class SeededContent extends InputStream {
    private final SplittableRandom random;
    private final byte[] block = new byte[8192];
    private int position = block.length;
    private long remaining;

    SeededContent(long seed, long size) {
        random = new SplittableRandom(seed);
        remaining = size;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        if (remaining == 0) {
            return length == 0 ? 0 : -1;
        }
        if (position == block.length) {
            random.nextBytes(block);
            position = 0;
        }
        int count = (int) Math.min(remaining, Math.min(length, block.length - position));
        System.arraycopy(block, position, buffer, offset, count);
        position += count;
        remaining -= count;
        return count;
    }
}
