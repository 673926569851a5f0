package io.headrace.mirror.codec;

import io.headrace.mirror.row.RowKey;
import java.util.ArrayList;
import java.util.List;

/**
 * Packs a run of keys in rising order. A key of one id, which nearly all are, is its distance from the id before
 * it, and the empty key is one byte. Any other key is spelled out.
 */
public final class RowKeyCodec {
    private static final long LARGEST_SHORT_ID = Long.MAX_VALUE >> 1;
    private static final int NUMBER = 0;
    private static final int TEXT = 1;

    private long previousId;

    public void pack(RowKey key, Packer packer) {
        List<Object> parts = key.parts();
        if (parts.size() == 1 && parts.get(0) instanceof Long id && id >= previousId && id <= LARGEST_SHORT_ID) {
            packer.unsigned((id - previousId) << 1 | 1);
            previousId = id;
            return;
        }
        packer.unsigned((long) parts.size() << 1);
        for (Object part : parts) {
            if (part instanceof Long number) {
                packer.unsigned(NUMBER);
                packer.signed(number);
            } else {
                packer.unsigned(TEXT);
                packer.text((String) part);
            }
        }
    }

    public RowKey unpack(Unpacker unpacker) {
        long head = unpacker.unsigned();
        if ((head & 1) == 1) {
            previousId += head >>> 1;
            return new RowKey(List.of(previousId));
        }
        List<Object> parts = new ArrayList<>();
        for (long left = head >>> 1; left > 0; left--) {
            parts.add(unpacker.unsigned() == NUMBER ? (Object) unpacker.signed() : unpacker.text());
        }
        return new RowKey(List.copyOf(parts));
    }
}
