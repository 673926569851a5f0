package io.headrace.jethro.mirror;

import io.headrace.mirror.row.Fingerprint;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/** Hashes a row as it was read, so that an unchanged one needs no record. Offsets hold the result. */
final class RowHash {
    private RowHash() {}

    /** @param schema a hash of the records' schema, so that every row differs once that does */
    static int of(@Nullable Object[] cells, int schema) {
        Fingerprint hash = new Fingerprint();
        hash.mix(schema);
        for (Object cell : cells) {
            // A fingerprint alone cannot tell NULL from -1.
            hash.mix(cell == null ? 0 : 1);
            if (cell instanceof String || cell instanceof Long || cell instanceof Integer || cell instanceof Double) {
                hash.add(cell);
            } else if (cell instanceof LocalDateTime clock) {
                hash.mix(clock.toEpochSecond(ZoneOffset.UTC));
                hash.mix(clock.get(ChronoField.NANO_OF_SECOND));
            } else if (cell instanceof OffsetDateTime moment) {
                hash.mix(moment.toEpochSecond());
                hash.mix(moment.get(ChronoField.NANO_OF_SECOND));
            } else if (cell instanceof byte[] bytes) {
                hash.add(new String(bytes, StandardCharsets.ISO_8859_1));
            } else if (cell != null) {
                hash.add(cell.toString());
            }
        }
        return hash.value();
    }
}
