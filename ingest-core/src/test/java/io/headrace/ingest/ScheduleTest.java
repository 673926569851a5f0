package io.headrace.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.settings.NameFilter;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleTest {
    private static Schedule schedule(String cron, String zone) {
        return new Schedule("s", Cron.parse(cron), ZoneId.of(zone), Parameters.NONE, NameFilter.ALL);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            zone                  | 0 0 2 * * ?     | Asia/Kathmandu   | 2024-01-01T00:00 | 2024-01-01T20:15 2024-01-02T20:15
            skipped time          | 0 30 2 * * ?    | Europe/Berlin    | 2024-03-30T12:00 | 2024-03-31T01:00 2024-04-01T00:30
            several skipped times | 0 0/20 2 * * ?  | Europe/Berlin    | 2024-03-30T12:00 | 2024-03-31T01:00 2024-04-01T00:00
            repeated time         | 0 30 2 * * ?    | Europe/Berlin    | 2024-10-26T12:00 | 2024-10-27T00:30 2024-10-28T01:30
            within the repeat     | 0 30 2 * * ?    | Europe/Berlin    | 2024-10-27T01:10 | 2024-10-28T01:30
            skipped midnight      | 0 0 0 * * ?     | America/Santiago | 2024-09-07T12:00 | 2024-09-08T04:00 2024-09-09T03:00
            hourly in autumn      | 0 0 * * * ?     | Europe/Berlin    | 2024-10-26T23:30 | 2024-10-27T00:00 2024-10-27T01:00 2024-10-27T02:00
            hourly in spring      | 0 30 * * * ?    | Europe/Berlin    | 2024-03-31T00:00 | 2024-03-31T00:30 2024-03-31T01:30 2024-03-31T02:30
            stars for both days   | 0  0 2 * * *    | UTC              | 2024-01-01T02:00 | 2024-01-02T02:00
            weekdays              | 0 0 9 * * mon-fri | UTC            | 2024-01-05T10:00 | 2024-01-08T09:00
            last day of the month | 0 0 0 L * ?     | UTC              | 2024-02-01T00:00 | 2024-02-29T00:00 2024-03-31T00:00
            """)
    void firesAt(String unusedName, String cron, String zone, String from, String expected) {
        Schedule schedule = schedule(cron, zone);
        Instant time = Instant.parse(from + ":00Z");
        for (String firing : expected.split(" ", -1)) {
            time = schedule.next(time).orElseThrow();
            assertThat(time).isEqualTo(firing + ":00Z");
        }
    }

    @Test
    void aYearOfMissedSecondsIsOneFiring() {
        assertThat(schedule("* * * * * ?", "Europe/Berlin")
                        .latest(Instant.parse("2023-01-01T00:00:00Z"), Instant.parse("2024-01-01T00:00:00.7Z")))
                .contains(Instant.parse("2024-01-01T00:00:00Z"));
    }

    @Property(seed = "1", tries = 200)
    void theLatestFiringIsTheLastOfThoseInBetween(
            @ForAll @IntRange(max = 3) int kind,
            @ForAll boolean spring,
            @ForAll @IntRange(max = 20_000_000) int startMillis,
            @ForAll @IntRange(max = 20_000_000) int lengthMillis) {
        String cron = List.of("0 30 2 * * ?", "7 0/20 * * * ?", "0 0/15 1-3 * * ?", "59 59 * * * ?")
                .get(kind);
        Schedule schedule = schedule(cron, "Europe/Berlin");
        Instant after = Instant.parse(spring ? "2024-03-30T22:00:00Z" : "2024-10-26T22:00:00Z")
                .plusMillis(startMillis);
        Instant now = after.plusMillis(lengthMillis);

        Optional<Instant> stepped = Stream.iterate(
                        after, time -> schedule.next(time).orElseThrow())
                .skip(1)
                .takeWhile(time -> !time.isAfter(now))
                .reduce((earlier, later) -> later);

        assertThat(schedule.latest(after, now)).isEqualTo(stepped);
    }
}
