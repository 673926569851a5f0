package io.headrace.ingest;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.text.ParseException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.quartz.CronExpression;

class CronTest {
    private static final List<String> MONTHS =
            List.of("JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC".split(" ", -1));
    private static final List<String> DAYS = List.of("SUN MON TUE WED THU FRI SAT".split(" ", -1));
    private static final Instant START = Instant.parse("2024-01-01T00:00:00Z");

    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(
            strings = {"0 0 22-6/2 * * ?", "0 0 0 1 NOV-FEB ?", "0 0 0 28-3 * ?", "0 0 0 ? * FRI-MON", "0 0 0 29 2 ?"})
    void firesWhenQuartzDoes(String expression) throws ParseException {
        assertAgreement(expression, START, 60);
    }

    @Test
    void aNearestWeekdayKeepsAllItsTimes() {
        Cron cron = Cron.parse("0 0 3,20 15W * ?");

        assertThat(cron.next(Instant.parse("2024-09-15T12:00:00Z"), ZoneOffset.UTC))
                .contains(Instant.parse("2024-09-16T03:00:00Z"));
        assertThat(cron.next(Instant.parse("2024-09-16T03:00:00Z"), ZoneOffset.UTC))
                .contains(Instant.parse("2024-09-16T20:00:00Z"));
    }

    @Test
    void randomExpressionsFireWhenQuartzDoes() throws ParseException {
        for (int i = 0; i < 3000; i++) {
            boolean byMonth = random.nextBoolean();
            String expression = String.join(
                            " ",
                            time(59),
                            time(59),
                            time(23),
                            byMonth ? dayOfMonth() : "?",
                            random.nextBoolean() ? "*" : list(1, 12, MONTHS),
                            byMonth ? "?" : dayOfWeek(),
                            oneOf("", "", "*", "2025-2031", "2024/3", "2026,2028", "*/2"))
                    .strip();
            if (expression.matches(".*[\\dL]W .*")) {
                // Under W, Quartz loses firings unless it is asked before the month begins.
                LocalDate month = LocalDate.of(between(2024, 2030), between(1, 12), 1);
                assertAgreement(
                        expression,
                        month.atStartOfDay(ZoneOffset.UTC).toInstant().minusSeconds(1),
                        1);
            } else {
                assertAgreement(expression, START.plusSeconds(random.nextInt(150_000_000)), 12);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 0 30W * ?            | some months lack
            0 0 0 L-30 * ?           | some months lack
            0 0 0 1,L * ?            | alone
            0 0 0 1 JAN/3 ?          | numbers alone
            0 0 0 ? * MON-5          | numbers alone
            0 0 0 ? * 2#1,3#1        | not a value
            0 0 0 ? * 0              | from 1 to 7
            0 0 MON * * ?            | from 0 to 23
            0 0/0 0 * * ?            | step from 1 to 59
            0 0/90 * * * ?           | step from 1 to 59
            0 0 0 1 * MON            | '?'
            0 0 0 30 2 ?             | never fires
            0 0 0 1 1 ? 2030-2028    | ends before
            """)
    void refusesWhatHasNoClearMeaning(String expression, String reason) {
        assertThatThrownBy(() -> Cron.parse(expression))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(reason);
    }

    @SuppressWarnings("JavaUtilDate") // Quartz speaks in Dates.
    private static void assertAgreement(String expression, Instant from, int firings) throws ParseException {
        CronExpression quartz = new CronExpression(expression);
        quartz.setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
        if (quartz.getNextValidTimeAfter(Date.from(Instant.EPOCH)) == null) {
            assertThatThrownBy(() -> Cron.parse(expression), expression).hasMessageContaining("never fires");
            return;
        }
        Cron cron = Cron.parse(expression);
        Optional<Instant> time = Optional.of(from);
        for (int i = 0; i < firings && time.isPresent(); i++) {
            Instant after = time.get();
            time = cron.next(after, ZoneOffset.UTC).filter(CronTest::isThisCentury);
            assertThat(time)
                    .as("%s after %s", expression, after)
                    .isEqualTo(Optional.ofNullable(quartz.getNextValidTimeAfter(Date.from(after)))
                            .map(Date::toInstant)
                            .filter(CronTest::isThisCentury));
        }
    }

    /** Quartz gives up a hundred years from today. */
    private static boolean isThisCentury(Instant time) {
        return time.atOffset(ZoneOffset.UTC).getYear() < 2100;
    }

    private String time(int last) {
        return random.nextBoolean() ? "" + between(0, last) : list(0, last, List.of());
    }

    private String dayOfMonth() {
        return random.nextBoolean()
                ? list(1, 31, List.of())
                : oneOf("L", "LW", "L-" + between(1, 27), between(1, 28) + "W");
    }

    private String dayOfWeek() {
        String day = oneOf("" + between(1, 7), DAYS.get(between(0, 6)));
        return random.nextBoolean() ? list(1, 7, DAYS) : oneOf("L", day + "L", day + "#" + between(1, 5));
    }

    private String list(int first, int last, List<String> names) {
        return Stream.generate(() -> item(first, last, names))
                .limit(between(1, 3))
                .collect(joining(","));
    }

    private String item(int first, int last, List<String> names) {
        int from = between(first, last);
        int to = between(first, last);
        if (!names.isEmpty() && random.nextBoolean()) {
            return names.get(from - 1) + oneOf("", "-" + names.get(to - 1));
        }
        String step = "/" + between(1, last);
        return oneOf("*", "*" + step, step, "" + from, from + step, from + "-" + to, from + "-" + to + step);
    }

    private int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    private String oneOf(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
