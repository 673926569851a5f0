package io.headrace.jethro.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.headrace.ingest.Dialect;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** How values are written in a database's SQL. Nothing is bound as a parameter, because Jethro's driver garbles those. */
public enum SqlDialect implements Dialect {
    JETHRO,
    POSTGRESQL,
    H2,
    MYSQL,
    MARIADB,
    SQLITE,
    DUCKDB,
    /** Any other database, which gets standard SQL. */
    OTHER;

    private static final int LONGEST_TEXT = 1000;
    private static final int REPLACEMENT_CHARACTER = 0xFFFD;
    private static final DateTimeFormatter CLOCK = new DateTimeFormatterBuilder()
            .appendPattern("HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 6, 9, true)
            .toFormatter(Locale.ROOT);
    private static final Pattern UNSAFE_ANYWHERE = Pattern.compile("[\\x00\\p{Cs}]");

    /** Escapes are undocumented, and the driver hands each statement to a Log4j that evaluates lookups. */
    private static final Pattern UNSAFE_FOR_JETHRO = Pattern.compile("[\\\\\\p{Cntrl}]|\\$\\{");

    public static SqlDialect ofUrl(String url) {
        String[] parts = url.toLowerCase(Locale.ROOT).split(":", 3);
        return switch (parts.length < 3 ? "" : parts[1]) {
            case "jethrodata" -> JETHRO;
            case "postgresql" -> POSTGRESQL;
            case "h2" -> H2;
            case "mysql" -> MYSQL;
            case "mariadb" -> MARIADB;
            case "sqlite" -> SQLITE;
            case "duckdb" -> DUCKDB;
            default -> OTHER;
        };
    }

    public boolean isMySqlFamily() {
        return this == MYSQL || this == MARIADB;
    }

    @Override
    public String text(String value) {
        return require(value);
    }

    @Override
    public String day(LocalDate value) {
        return require(value);
    }

    @Override
    public String instant(Instant value) {
        return require(value.atOffset(ZoneOffset.UTC));
    }

    @Override
    public String number(BigDecimal value) {
        return decimal(value);
    }

    @Override
    public String truth(boolean value) {
        return this == JETHRO ? (value ? "1" : "0") : Boolean.toString(value);
    }

    @Override
    public Pattern quotesAndComments() {
        return SqlText.QUOTED;
    }

    /** A literal, or an {@link IllegalArgumentException} that does not repeat the value, which may be hostile to logs. */
    public String require(Object value) {
        return literal(value)
                .orElseThrow(() -> new IllegalArgumentException("A value cannot be written safely in this database's"
                        + " SQL. Jethro takes text of up to 1,000 characters without backslashes, control characters"
                        + " or a dollar sign before a brace; dates must lie in the years 1 to 9999."));
    }

    /** A literal at which to cut or resume a read. Jethro may take empty text as NULL, and broken UTF-8 reads back changed. */
    public Optional<String> boundary(Object value) {
        boolean inexact = value instanceof String text
                && (text.isEmpty() || text.length() > LONGEST_TEXT || text.indexOf(REPLACEMENT_CHARACTER) >= 0);
        // SQLite does not read every fraction's digits back as the same number.
        inexact |= this == SQLITE && value instanceof Double number && (number % 1 != 0 || Math.abs(number) > 1e15);
        // Derby reads a literal in the JVM's zone, and so moves one in the hour that the zone skips.
        inexact |= this == OTHER
                && value instanceof LocalDateTime clock
                && ZoneId.systemDefault().getRules().getValidOffsets(clock).isEmpty();
        return inexact ? Optional.empty() : literal(value);
    }

    /** A literal that equals the value, unless this database has no safe way to write it. */
    private Optional<String> literal(Object value) {
        if (value instanceof String text) {
            return quoted(text);
        }
        if (value instanceof Float || value instanceof Double) {
            return floating((Number) value);
        }
        if (value instanceof Number number) {
            return Optional.of(decimal(number));
        }
        return temporal(value).map(text -> "'" + text + "'");
    }

    private Optional<String> quoted(String text) {
        boolean backslash = text.indexOf('\\') >= 0;
        boolean unsafe = switch (this) {
            case JETHRO ->
                text.length() > LONGEST_TEXT || UNSAFE_FOR_JETHRO.matcher(text).find();
            case OTHER -> backslash;
            case POSTGRESQL, H2, MYSQL, MARIADB, SQLITE, DUCKDB -> false;
        };
        if (unsafe || UNSAFE_ANYWHERE.matcher(text).find()) {
            return Optional.empty();
        }
        if (backslash && isMySqlFamily()) {
            // Whether a backslash escapes depends on the server's sql_mode.
            return Optional.of("_utf8mb4 X'" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "'");
        }
        String quoted = "'" + text.replace("'", "''") + "'";
        // An escape string means the same whatever standard_conforming_strings is.
        return Optional.of(backslash && this == POSTGRESQL ? "E" + quoted.replace("\\", "\\\\") : quoted);
    }

    /** Cast to the column's own width: a 32-bit value does not equal its shortest digits read as 64 bits. */
    private Optional<String> floating(Number number) {
        if (!Double.isFinite(number.doubleValue())) {
            return Optional.empty();
        }
        if (this != JETHRO && this != POSTGRESQL && this != H2) {
            // Elsewhere plain digits make a decimal, which has too few of them.
            String digits = Double.toString(number.doubleValue());
            return Optional.of("(" + (digits.contains("E") ? digits : digits + "E0") + ")");
        }
        String type = number instanceof Float
                ? (this == JETHRO ? "FLOAT" : "REAL")
                : (this == JETHRO ? "DOUBLE" : "DOUBLE PRECISION");
        return Optional.of("CAST(" + decimal(number) + " AS " + type + ")");
    }

    /** Brackets keep a minus sign from joining another into a comment. */
    private static String decimal(Number number) {
        String digits = new BigDecimal(number.toString()).toPlainString();
        return digits.startsWith("-") ? "(" + digits + ")" : digits;
    }

    private Optional<String> temporal(Object value) {
        if (value instanceof LocalDate day) {
            return day.getYear() >= 1 && day.getYear() <= 9999 ? Optional.of(day.toString()) : Optional.empty();
        }
        if (value instanceof LocalTime time) {
            if (time.get(ChronoField.NANO_OF_SECOND) == 0 && (this == OTHER || this == SQLITE)) {
                // Derby's TIME takes no fraction, and SQLite compares times as text.
                return Optional.of(DateTimeFormatter.ISO_LOCAL_TIME.format(time));
            }
            return Optional.of(CLOCK.format(this == JETHRO ? time.truncatedTo(ChronoUnit.MICROS) : time));
        }
        if (value instanceof LocalDateTime clock) {
            return temporal(clock.toLocalDate())
                    .flatMap(day -> temporal(clock.toLocalTime()).map(time -> day + " " + time));
        }
        if (value instanceof OffsetDateTime moment) {
            return temporal(moment.toLocalDate())
                    .flatMap(inRange -> temporal(
                            moment.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime()))
                    .map(clock -> this == JETHRO || this == SQLITE || isMySqlFamily() ? clock : clock + "+00:00");
        }
        return Optional.empty();
    }
}
