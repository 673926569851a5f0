package io.headrace.jethro.split;

import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hashes rows, so that the sum over a result tells whether two reads gave the same rows, in whatever order. Offsets hold
 * such sums, so the function may not change.
 */
final class RowDigest {
    private static final long ODD = 0x9E3779B97F4A7C15L;

    private RowDigest() {}

    /** The hash of a row's first values. */
    static long of(@Nullable Object[] row, int columns) {
        long hash = 0;
        for (int i = 0; i < columns; i++) {
            Object value = row[i];
            hash = mix(hash, value == null ? ODD : of(value));
        }
        return hash;
    }

    private static long of(Object value) {
        if (value instanceof Long || value instanceof Integer) {
            return ((Number) value).longValue();
        }
        if (value instanceof Double || value instanceof Float) {
            return Double.doubleToLongBits(((Number) value).doubleValue());
        }
        if (value instanceof LocalDateTime clock) {
            return mix(mix(0, clock.toEpochSecond(ZoneOffset.UTC)), clock.get(ChronoField.NANO_OF_SECOND));
        }
        if (value instanceof OffsetDateTime moment) {
            return mix(mix(0, moment.toEpochSecond()), moment.get(ChronoField.NANO_OF_SECOND));
        }
        long hash = 1;
        if (value instanceof byte[] bytes) {
            for (byte each : bytes) {
                hash = mix(hash, each);
            }
        } else if (value instanceof List<?> elements) {
            hash = of(elements.toArray(), elements.size());
        } else {
            String text = value.toString();
            for (int i = 0; i < text.length(); i++) {
                hash = mix(hash, text.charAt(i));
            }
        }
        return hash;
    }

    private static long mix(long hash, long value) {
        long mixed = (hash + value + 1) * ODD;
        mixed = (mixed ^ (mixed >>> 32)) * ODD;
        return mixed ^ (mixed >>> 29);
    }
}
