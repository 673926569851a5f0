package io.headrace.jethro;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/** A column type with values to store in it: its extremes first, then random ones. */
record SampleColumn(String type, List<Value> extremes, Function<Random, Value> random) {
    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS");

    /** A literal, and what its field must hold. */
    record Value(String sql, Object field) {}

    Value at(int row, Random source) {
        return row < extremes.size() ? extremes.get(row) : random.apply(source);
    }

    static <T> SampleColumn of(String type, List<T> extremes, Function<Random, T> random, Function<T, Value> value) {
        return new SampleColumn(type, extremes.stream().map(value).toList(), random.andThen(value));
    }

    /** Takes literals and fields in turn. */
    static SampleColumn listed(String type, Object... pairs) {
        return new SampleColumn(type, List.of(), source -> new Value("NULL", null)).with(pairs);
    }

    /** Text that comes back as it was written. */
    static SampleColumn spelt(String type, String... texts) {
        return listed(
                type,
                Stream.of(texts).flatMap(text -> Stream.of(quoted(text), text)).toArray());
    }

    SampleColumn with(Object... pairs) {
        List<Value> all = new ArrayList<>(extremes);
        for (int i = 0; i < pairs.length; i += 2) {
            all.add(new Value((String) pairs[i], pairs[i + 1]));
        }
        return new SampleColumn(type, all, random);
    }

    static SampleColumn integers(String type, int bits, boolean signed, Function<BigInteger, Object> field) {
        BigInteger lowest = signed ? BigInteger.TWO.pow(bits - 1).negate() : BigInteger.ZERO;
        BigInteger highest = lowest.add(BigInteger.TWO.pow(bits)).subtract(BigInteger.ONE);
        return of(
                type,
                List.of(BigInteger.valueOf(5), lowest, highest),
                source -> lowest.add(new BigInteger(bits, source)),
                number -> new Value(number.toString(), field.apply(number)));
    }

    static SampleColumn decimals(int digits, int scale) {
        BigInteger nines = BigInteger.TEN.pow(digits).subtract(BigInteger.ONE);
        return of(
                "DECIMAL(" + digits + ", " + scale + ")",
                List.of(nines, nines.negate(), BigInteger.ONE),
                source -> new BigInteger(digits * 3, source),
                number -> new Value(new BigDecimal(number, scale).toPlainString(), new BigDecimal(number, scale)));
    }

    static SampleColumn floats(String type, Function<Float, Object> field) {
        return of(
                type,
                List.of(16_777_215f, 0.1f, -3.4e38f, 1.2e-38f),
                Random::nextFloat,
                number -> new Value(exponential(number), field.apply(number)));
    }

    static SampleColumn doubles(String type) {
        return of(
                type,
                List.of(52.520008123, -1.7e308, 2.3e-308),
                Random::nextGaussian,
                number -> new Value(exponential(number), number));
    }

    static SampleColumn texts(String type) {
        return of(
                type,
                List.of("", "O'Hara ?", "цена 世界 😀"),
                source -> source.ints(8, 0xA1, 0x2000)
                        .mapToObj(Character::toString)
                        .collect(joining()),
                text -> new Value(quoted(text), text));
    }

    /** The literal is a format for the hexadecimal digits. */
    static SampleColumn bytes(String type, String literal) {
        return of(
                type,
                List.of("", "00ff80"),
                source -> HexFormat.of().toHexDigits(source.nextLong()),
                hex -> new Value(literal.formatted(hex), HexFormat.of().parseHex(hex)));
    }

    static SampleColumn dates() {
        return of(
                "DATE",
                Stream.of("1000-01-01", "1582-10-04", "1969-12-31", "9999-12-31")
                        .map(LocalDate::parse)
                        .toList(),
                source -> LocalDate.ofEpochDay(source.nextInt(-100_000, 100_000)),
                day -> new Value(quoted(day), Date.from(day.atStartOfDay().toInstant(ZoneOffset.UTC))));
    }

    static SampleColumn times(String type) {
        return of(
                type,
                List.of(0L, 86_399_999_999L),
                source -> source.nextLong(86_400_000_000L),
                micros -> new Value(
                        quoted(DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(micros * 1000))), micros));
    }

    /** Includes the hour that the test JVM's zone skips, and both passes of the one that it repeats. */
    static SampleColumn timestamps(String type, String offset, Function<Instant, Object> field) {
        return of(
                type,
                Stream.of(
                                "2026-03-08T02:30:00.000001Z",
                                "2026-11-01T01:30:00Z",
                                "2026-11-01T08:30:00Z",
                                "2026-11-01T09:30:00Z",
                                "1969-12-31T23:59:59.999999Z",
                                "1000-01-01T00:00:00Z",
                                "9999-12-31T23:59:59.999999Z")
                        .map(Instant::parse)
                        .toList(),
                source -> Instant.EPOCH.plus(source.nextLong(-1L << 53, 1L << 53), ChronoUnit.MICROS),
                moment -> new Value(
                        quoted(CLOCK.format(LocalDateTime.ofInstant(moment, ZoneOffset.UTC)) + offset),
                        field.apply(moment)));
    }

    static SampleColumn timestamps(String type, String offset) {
        return timestamps(type, offset, moment -> moment.getEpochSecond() * 1_000_000 + moment.getNano() / 1000);
    }

    private static String exponential(double number) {
        String digits = Double.toString(number);
        return digits.contains("E") ? digits : digits + "E0";
    }

    private static String quoted(Object value) {
        return "'" + value.toString().replace("'", "''") + "'";
    }
}
