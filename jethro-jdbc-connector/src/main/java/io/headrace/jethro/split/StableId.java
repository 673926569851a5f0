package io.headrace.jethro.split;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;

/** Derives an id from values. Offsets hold such ids, so neither this function nor its callers' parts may change. */
public final class StableId {
    private StableId() {}

    public static String of(Object... parts) {
        return UUID.nameUUIDFromBytes(List.of(parts).toString().getBytes(StandardCharsets.UTF_8))
                .toString();
    }
}
