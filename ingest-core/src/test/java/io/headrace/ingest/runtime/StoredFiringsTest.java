package io.headrace.ingest.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.Firing;
import io.headrace.ingest.Trigger;
import io.headrace.ingest.connect.JobSettings;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The offsets that release 0.1.0 stored about runs, written out in full, must keep their meaning. */
class StoredFiringsTest extends Fixture {
    private static final String NOON = "2024-03-01T12:00:00Z";
    private static final String NIGHT = "2024-03-02T02:00:00Z";
    private static final String TIMETABLE = "0 0 2 * * ? Z";

    private static Map<String, String> key(String runner, boolean inEveryTask) {
        return inEveryTask
                ? Map.of("partition", "a", "task", "0", "runner", runner)
                : Map.of("partition", "a", "runner", runner);
    }

    private static Map<Map<String, String>, Map<String, Object>> released(String stage, boolean inEveryTask) {
        Map<Map<String, String>, Map<String, Object>> offsets = new HashMap<>();
        Map.of("once", "start", "resend:r1", "resend:r1", "trigger:t1", "trigger:t1", "function:f", "trigger:x")
                .forEach((runner, firing) ->
                        offsets.put(key(runner, inEveryTask), Map.of("version", 1L, "firing", firing, stage, NOON)));
        offsets.put(
                key("schedule:nightly", inEveryTask),
                stage.equals("started")
                        ? Map.of("version", 1L, "timetable", TIMETABLE, "last", NOON, "running", NIGHT)
                        : Map.of("version", 1L, "timetable", TIMETABLE, "last", NIGHT));
        return offsets;
    }

    private List<String> upgrade(int tasks, boolean inEveryTask) {
        clock.set("2024-03-02T09:00:00Z");
        settings.putAll(Map.of("trigger.id", "t1", "schedules", "nightly", "schedule.nightly.cron", "0 0 2 * * ?"));
        return runTasks(tasks, task -> false, (jobs, options) -> {
            options.once().resend("r1", Optional.empty(), Optional.empty());
            if (inEveryTask) {
                options.inEveryTask();
            }
        });
    }

    @ParameterizedTest
    @CsvSource({"1,false", "1,true", "2,true"})
    void whatWasCompletedDoesNotRunAgain(int tasks, boolean inEveryTask) {
        worker.offsets().putAll(released("completed", inEveryTask));
        assertThat(upgrade(tasks, inEveryTask)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatWasInterruptedRunsOnce(boolean inEveryTask) {
        worker.offsets().putAll(released("started", inEveryTask));
        assertThat(upgrade(1, inEveryTask))
                .containsExactly("0 resend:r1", "0 schedule:nightly@" + NIGHT, "0 start", "0 trigger:t1");
        assertThat(upgrade(1, inEveryTask)).isEmpty();
    }

    @Test
    void withAsManyTasksAsBeforeEachGoesOnWithItsOwnShare() {
        worker.offsets().putAll(released("completed", true));
        released("started", true)
                .forEach((key, offset) -> worker.offsets()
                        .put(Map.of("partition", "a", "task", "1", "runner", key.get("runner")), offset));
        assertThat(upgrade(2, true))
                .containsExactly("1 resend:r1", "1 schedule:nightly@" + NIGHT, "1 start", "1 trigger:t1");
        assertThat(upgrade(3, true)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"completed,false,false", "completed,true,false", "started,false,true", "started,true,true"})
    void aFunctionsLastValueIsKnown(String stage, boolean inEveryTask, boolean runs) {
        worker.offsets().putAll(released(stage, inEveryTask));
        ConditionKey key = functionKey(inEveryTask);
        RunCondition condition = new RequestCondition(
                key, RequestCondition.Memory.LAST_ID, time -> Optional.of(new Firing.Triggered(Trigger.of("x"), time)));
        condition.restore(ConditionKey.read(List.of(key), startIdle().context()).get(key), clock.instant());
        assertThat(condition.due(Instant.parse(NIGHT)).map(Firing::time))
                .isEqualTo(runs ? Optional.of(Instant.parse(NOON)) : Optional.empty());
    }

    private ConditionKey functionKey(boolean inEveryTask) {
        TaskSettings task = new TaskSettings(settings, JobSettings.from(settings), 0, 1);
        return new ConditionKey("a", "function:f", "function:f", inEveryTask ? Optional.of(task) : Optional.empty());
    }

    @Test
    void thisIsWhatIsStoredNow() {
        settings.put("trigger.id", "t1");
        runTasks(1, task -> false, (jobs, options) -> options.inEveryTask());
        assertThat(worker.offsets().get(Map.of("partition", "a", "task", "0/1", "runner", "trigger")))
                .isEqualTo(Map.of(
                        "version",
                        1L,
                        "firing",
                        "trigger:t1",
                        "completed",
                        NOON,
                        "run",
                        0L,
                        "done",
                        "4143f999652f3dda"));
    }
}
