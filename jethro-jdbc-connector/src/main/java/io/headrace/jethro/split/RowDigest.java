package io.headrace.jethro.split;

import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/**
 * Hashes a row as it was read. A mirror and an incremental run recognise rows by it, and the sum over a result tells
 * whether two reads gave the same rows, in whatever order. Offsets hold these hashes, so the function may not change.
 */
public final class RowDigest {
    private static final long ODD = 0x9E3779B97F4A7C15L;

    // The kind of a value comes before it, so that NULL, 0 and 0.0 differ.
    private static final int NULL = 0;
    private static final int INTEGER = 1;
    private static final int FLOAT = 2;
    private static final int TIMESTAMP = 3;
    private static final int BYTES = 4;
    private static final int TEXT = 5;

    private RowDigest() {}

    /** The hash of a row's first values. */
    public static long of(@Nullable Object[] row, int columns) {
        long hash = ODD;
        for (int i = 0; i < columns; i++) {
            hash = add(hash, row[i]);
        }
        return mix(hash, columns);
    }

    private static long add(long hash, @Nullable Object value) {
        if (value == null) {
            return mix(hash, NULL);
        }
        if (value instanceof Long || value instanceof Integer) {
            return mix(mix(hash, INTEGER), ((Number) value).longValue());
        }
        if (value instanceof Double || value instanceof Float) {
            return mix(mix(hash, FLOAT), Double.doubleToLongBits(((Number) value).doubleValue()));
        }
        if (value instanceof LocalDateTime clock) {
            return addTimestamp(hash, clock, ZoneOffset.UTC);
        }
        if (value instanceof OffsetDateTime moment) {
            return addTimestamp(hash, moment.toLocalDateTime(), moment.getOffset());
        }
        return value instanceof byte[] bytes
                ? addText(mix(hash, BYTES), new String(bytes, StandardCharsets.ISO_8859_1))
                : addText(mix(hash, TEXT), value.toString());
    }

    private static long addTimestamp(long hash, LocalDateTime clock, ZoneOffset offset) {
        return mix(mix(mix(hash, TIMESTAMP), clock.toEpochSecond(offset)), clock.get(ChronoField.NANO_OF_SECOND));
    }

    /** Takes four characters at a time. */
    private static long addText(long before, String text) {
        long hash = mix(before, text.length());
        long word = 0;
        for (int i = 0; i < text.length(); i++) {
            word = word << Character.SIZE | text.charAt(i);
            if ((i & 3) == 3) {
                hash = mix(hash, word);
            }
        }
        return mix(hash, word);
    }

    private static long mix(long hash, long value) {
        long mixed = (hash + value + 1) * ODD;
        mixed = (mixed ^ (mixed >>> 32)) * ODD;
        return mixed ^ (mixed >>> 29);
    }
}
