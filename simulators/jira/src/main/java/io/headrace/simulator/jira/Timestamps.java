package io.headrace.simulator.jira;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;

/** Jira's ways of writing a time. */
final class Timestamps {
    static final ZoneId SITE_ZONE = ZoneId.of("Europe/Berlin");

    private static final DateTimeFormatter PLATFORM = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSSZ", Locale.ROOT)
            .withZone(SITE_ZONE);
    private static final DateTimeFormatter WITH_COLON =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSXXX", Locale.ROOT);
    private static final DateTimeFormatter DISPLAY =
            DateTimeFormatter.ofPattern("dd/MMM/yy h:mm a", Locale.US).withZone(SITE_ZONE);
    private static final DateTimeFormatter HTTP = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM uuuu HH:mm:ss 'GMT'", Locale.US)
            .withZone(ZoneOffset.UTC);
    private static final DateTimeFormatter ANY_OFFSET =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm[:ss][.SSSSSSSSS][.SSSSSS][.SSS][XXX][XX]", Locale.ROOT);

    private Timestamps() {}

    /** In the site's zone, with no colon in the offset. */
    static String of(Instant instant) {
        return PLATFORM.format(instant);
    }

    static String of(long millis) {
        return of(Instant.ofEpochMilli(millis));
    }

    static String withColon(Instant instant, ZoneId zone) {
        return WITH_COLON.format(instant.atZone(zone));
    }

    static String display(Instant instant) {
        return DISPLAY.format(instant);
    }

    static String http(Instant instant) {
        return HTTP.format(instant);
    }

    static Optional<Instant> parse(String text) {
        try {
            return Optional.of(OffsetDateTime.parse(text, ANY_OFFSET).toInstant());
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    /** As in {@code 1h 30m}. */
    static String duration(long seconds) {
        return ((seconds >= 3600 ? seconds / 3600 + "h " : "")
                        + (seconds % 3600 >= 60 || seconds < 3600 ? seconds % 3600 / 60 + "m" : ""))
                .strip();
    }
}
