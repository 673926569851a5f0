package io.headrace.ingest.settings;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Locale;

/** Time zones by region or offset, in any letter case. */
final class Zones {
    private Zones() {}

    static ZoneId parse(String text) {
        String region = text.replace(' ', '_');
        try {
            return ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                    .filter(region::equalsIgnoreCase)
                    .findFirst()
                    .orElse(text.toUpperCase(Locale.ROOT)));
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    "'" + text + "' names no single time zone. Write a region such as Europe/Berlin, UTC, or an offset"
                            + " such as +01:00.",
                    e);
        }
    }
}
