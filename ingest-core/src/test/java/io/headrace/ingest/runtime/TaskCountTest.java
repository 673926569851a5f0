package io.headrace.ingest.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.Firing;
import io.headrace.ingest.Trigger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A job in every task, while the number of tasks changes. */
class TaskCountTest extends Fixture {
    private static final String NIGHT = "schedule:nightly@2024-03-02T02:00:00Z";

    private List<String> run(int tasks) {
        return run(tasks, task -> false);
    }

    private List<String> run(int tasks, IntPredicate hangs) {
        return runTasks(tasks, hangs, (jobs, options) -> options.inEveryTask());
    }

    private static List<String> inEach(int tasks, String... firings) {
        return IntStream.range(0, tasks)
                .boxed()
                .flatMap(task -> Stream.of(firings).map(firing -> task + " " + firing))
                .toList();
    }

    private void beginScheduleAndMissANight(int tasks) {
        settings.putAll(Map.of("schedules", "nightly", "schedule.nightly.cron", "0 0 2 * * ?"));
        run(tasks);
        clock.set("2024-03-02T09:00:00Z");
    }

    @ParameterizedTest
    @CsvSource({"1,2", "2,1", "2,3", "3,2"})
    void whatIsCompletedDoesNotRunAgain(int before, int after) {
        settings.put("trigger.id", "one");
        List<String> runs = new ArrayList<>();
        for (int tasks : List.of(before, after, before)) {
            runs.addAll(runTasks(
                    tasks,
                    task -> false,
                    (jobs, options) -> options.inEveryTask().once().resend("r", Optional.empty(), Optional.empty())));
        }
        assertThat(runs).isEqualTo(inEach(before, "resend:r", "start", "trigger:one"));
    }

    @ParameterizedTest
    @CsvSource({"1,2", "2,1", "2,3", "3,2"})
    void aMissedFiringRunsOnce(int before, int after) {
        beginScheduleAndMissANight(before);
        assertThat(run(after)).isEqualTo(inEach(after, NIGHT));
        assertThat(run(before)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1,2", "2,1", "2,3", "3,2"})
    void aScheduledFiringThatOneTaskLeftUnfinishedRunsInAllAndBeforeTheNext(int before, int after) {
        beginScheduleAndMissANight(before);
        run(before, task -> task == before - 1);
        clock.set("2024-03-03T09:00:00Z");
        assertThat(run(after)).isEqualTo(inEach(after, NIGHT, "schedule:nightly@2024-03-03T02:00:00Z"));
        assertThat(run(before)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1,2", "2,1", "2,3", "3,2"})
    void soDoesATrigger(int before, int after) {
        settings.put("trigger.id", "one");
        run(before, task -> task == before - 1);
        assertThat(run(after)).isEqualTo(inEach(after, "trigger:one"));
        assertThat(run(before)).isEmpty();
    }

    @Test
    void withTheSameNumberOnlyTheUnfinishedShareRuns() {
        settings.put("trigger.id", "one");
        run(2, task -> task == 1);
        assertThat(run(2)).containsExactly("1 trigger:one");
    }

    @Test
    void aFunctionsValueIsComparedWithTheNewestUnderAnyNumber() {
        RequestState x = RequestState.NONE.start(triggered("x")).complete(clock.instant());
        RequestState y = x.start(triggered("y")).complete(clock.instant());
        assertThat(RequestState.newest(Stream.of(RequestState.ofShares(List.of(y, y)), x)))
                .isEqualTo(y);
        assertThat(RequestState.newest(Stream.of(RequestState.ofShares(List.of(y, x)), x))
                        .completed())
                .isFalse();
    }

    private Firing triggered(String id) {
        return new Firing.Triggered(Trigger.of(id), clock.instant());
    }
}
