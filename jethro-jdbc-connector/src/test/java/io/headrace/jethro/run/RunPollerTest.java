package io.headrace.jethro.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.Cron;
import io.headrace.ingest.Parameters;
import io.headrace.ingest.Schedule;
import io.headrace.ingest.settings.NameFilter;
import io.headrace.jethro.run.Run.Step;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.BeforeTry;

class RunPollerTest {
    private static final Duration TICK = Duration.ofMillis(500);
    private static final Instant MIDNIGHT = Instant.parse("2026-01-01T00:00:00Z");
    private static final Schedule AT_TWO =
            new Schedule("nightly", Cron.parse("0 0 2 * * ?"), ZoneOffset.UTC, Parameters.NONE, NameFilter.ALL);

    private Duration elapsed;
    private Duration wallClockError;
    private Run stored;
    private int reads;
    private RunPoller poller;

    @BeforeTry
    void startAtMidnight() {
        elapsed = Duration.ZERO;
        wallClockError = Duration.ZERO;
        stored = run("old", Step.ENDED);
        poller = new RunPoller(
                () -> {
                    reads++;
                    return Optional.of(stored);
                },
                List.of(AT_TWO),
                () -> MIDNIGHT.plus(elapsed).plus(wallClockError),
                () -> Instant.EPOCH.plus(elapsed));
        poller.latest();
    }

    @Example
    void anIdleTaskReadsEveryFiveSecondsWhateverTheWallClockDoes() {
        readsDuring(Duration.ofMinutes(2));
        assertThat(readsDuring(Duration.ofMinutes(1))).isEqualTo(12);

        wallClockError = Duration.ofHours(-1);
        assertThat(readsDuring(Duration.ofMinutes(1))).isEqualTo(12);
    }

    @Property(tries = 100, seed = "1")
    void aRunIsSeenWithinATwentiethOfTheIdleTime(@ForAll @IntRange(max = 600) int idleSeconds) {
        readsDuring(Duration.ofSeconds(idleSeconds));

        assertThat(timeToSee(run("new", Step.READ)))
                .isLessThanOrEqualTo(
                        Duration.ofSeconds(idleSeconds).dividedBy(20).plus(TICK))
                .isLessThanOrEqualTo(Duration.ofSeconds(5));
    }

    @Property(tries = 10, seed = "2")
    void aScheduledRunIsSeenAsQuicklyAsAfterAStart(@ForAll @IntRange(max = 9) int secondsUntilStored) {
        readsDuring(Duration.ofHours(2).plusSeconds(secondsUntilStored));

        assertThat(timeToSee(run("new", Step.READ))).isEqualTo(TICK);
    }

    @Example
    void thePlanAfterALongActionIsSeenAtOnce() {
        stored = run("new", Step.ACTION);
        readsDuring(Duration.ofMinutes(10));

        assertThat(readsDuring(Duration.ofSeconds(10))).isEqualTo(20);
        assertThat(timeToSee(run("new", Step.READ))).isEqualTo(TICK);
    }

    /** Two splits ask at every tick. */
    private int readsDuring(Duration span) {
        reads = 0;
        for (long tick = span.dividedBy(TICK); tick > 0; tick--) {
            elapsed = elapsed.plus(TICK);
            poller.latest();
            poller.latest();
        }
        return reads;
    }

    private Duration timeToSee(Run run) {
        Duration start = elapsed;
        stored = run;
        while (!poller.latest().equals(Optional.of(run)) && elapsed.minus(start).toMinutes() < 1) {
            elapsed = elapsed.plus(TICK);
        }
        return elapsed.minus(start);
    }

    private static Run run(String id, Step step) {
        return new Run(new Run.Identity(id, "start", "", 1), step, Run.Import.NONE, null, null, null);
    }
}
