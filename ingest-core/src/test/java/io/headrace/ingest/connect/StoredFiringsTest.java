package io.headrace.ingest.connect;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.Jobs;
import io.headrace.ingest.Partition;
import io.headrace.ingest.Trigger;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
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

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void thisIsWhatIsStored(boolean inEveryTask) {
        settings.putAll(Map.of("trigger.id", "t1", "schedules", "nightly", "schedule.nightly.cron", "0 0 2 * * ?"));
        start(jobs -> {
            Jobs.BatchOptions options = jobs.batch(Partition.named("a"), (request, context) -> {})
                    .once()
                    .resend("r1", Optional.empty(), Optional.empty());
            if (inEveryTask) {
                options.inEveryTask();
            }
            jobs.trigger("f", () -> Optional.of(Trigger.of("x")));
        });
        worker.pumpUntil(() -> worker.events("firing-completed").size() == 4);
        clock.set(NIGHT);
        worker.pumpUntil(() -> worker.events("firing-completed").size() == 5);
        worker.offsets().remove(Map.of("runner", "heartbeat"));
        assertThat(worker.offsets()).isEqualTo(released("completed", inEveryTask));
    }
}
