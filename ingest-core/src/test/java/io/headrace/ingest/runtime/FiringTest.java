package io.headrace.ingest.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.ingest.BatchJob;
import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionRequest;
import io.headrace.ingest.MissedFirings;
import io.headrace.ingest.Partition;
import io.headrace.ingest.Trigger;
import io.headrace.ingest.TriggerFunction;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FiringTest extends Fixture {
    private static final String NIGHTLY = "schedule:nightly@";

    private final List<IngestionRequest> requests = new CopyOnWriteArrayList<>();
    private final BatchJob recording = (request, context) -> requests.add(request);

    private List<String> firings() {
        return requests.stream().map(request -> request.firing().id()).toList();
    }

    private void nightly() {
        settings.putAll(Map.of("schedules", "nightly", "schedule.nightly.cron", "0 0 2 * * ?"));
    }

    private void startScheduled(BatchJob job) {
        start(jobs -> jobs.batch(Partition.named("a"), job));
        worker.pumpUntil(() -> !worker.offsets().isEmpty());
    }

    private void awaitCompleted(int runs) {
        worker.pumpUntil(() -> worker.events("firing-completed").size() >= runs);
    }

    @Test
    void missedFiringsRunOnceAndARestartRepeatsNone() {
        nightly();
        startScheduled(recording);
        worker.stopTasks();

        clock.set("2024-03-05T09:00:00Z");
        startScheduled(recording);
        awaitCompleted(1);
        worker.stopTasks();
        startScheduled(recording);
        clock.set("2024-03-06T02:00:00Z");
        awaitCompleted(2);

        assertThat(firings()).containsExactly(NIGHTLY + "2024-03-05T02:00:00Z", NIGHTLY + "2024-03-06T02:00:00Z");
    }

    @Test
    void missedDaysAreMadeUpInOrder() {
        settings.putAll(Map.of("schedules", "nightly", "schedule.nightly.cron", "0 0 2,3 * * ?"));
        clock.set("2024-03-02T09:00:00Z");
        startScheduled(recording);
        worker.stopTasks();

        clock.set("2024-03-05T02:30:00Z");
        start(jobs -> jobs.batch(Partition.named("a"), recording).makingUp(MissedFirings.LATEST_OF_EACH_DAY));
        awaitCompleted(3);

        assertThat(firings())
                .containsExactly(
                        NIGHTLY + "2024-03-03T03:00:00Z",
                        NIGHTLY + "2024-03-04T03:00:00Z",
                        NIGHTLY + "2024-03-05T02:00:00Z");
    }

    @Test
    void onlyTheNewestOfVeryManyMissedFiringsAreMadeUp() {
        settings.putAll(Map.of("schedules", "nightly", "schedule.nightly.cron", "* * * * * ?"));
        startScheduled(recording);
        worker.stopTasks();

        clock.set("2025-03-05T00:16:40Z");
        start(jobs -> jobs.batch(Partition.named("a"), recording).makingUp(MissedFirings.EACH));
        awaitCompleted(2);

        assertThat(firings()).startsWith(NIGHTLY + "2025-03-05T00:10:01Z", NIGHTLY + "2025-03-05T00:10:02Z");
    }

    @Test
    void firingsDuringARunWaitForItAndCountAsOne() {
        nightly();
        Semaphore finish = new Semaphore(0);
        AtomicInteger running = new AtomicInteger();
        startScheduled((request, context) -> {
            assertThat(running.incrementAndGet()).isOne();
            requests.add(request);
            finish.acquire();
            running.decrementAndGet();
        });
        clock.set("2024-03-02T02:00:00Z");
        worker.pumpUntil(() -> requests.size() == 1);
        clock.set("2024-03-04T03:00:00Z");
        worker.pumpUntil(() -> !worker.events("heartbeat").isEmpty());

        finish.release(2);
        awaitCompleted(2);

        assertThat(firings()).containsExactly(NIGHTLY + "2024-03-02T02:00:00Z", NIGHTLY + "2024-03-04T02:00:00Z");
    }

    @Test
    void aFailedFiringIsGivenAgainBeforeTheNext() {
        nightly();
        startScheduled((request, context) -> {
            throw new IOException("The database is down");
        });
        clock.set("2024-03-02T02:00:00Z");
        assertThatThrownBy(() -> awaitCompleted(1)).hasMessage("The database is down");
        assertThat(worker.events("firing-failed")).hasSize(1);
        worker.stopTasks();

        clock.set("2024-03-04T03:00:00Z");
        startScheduled(recording);
        awaitCompleted(2);

        assertThat(firings()).containsExactly(NIGHTLY + "2024-03-02T02:00:00Z", NIGHTLY + "2024-03-04T02:00:00Z");
    }

    @Test
    void aChangedScheduleHasMissedNothing() {
        nightly();
        startScheduled(recording);
        worker.stopTasks();

        clock.set("2024-03-01T20:00:00Z");
        settings.put("schedule.nightly.cron", "0 0 18 * * ?");
        startScheduled(recording);
        worker.pumpUntil(() -> worker.events("state").size() == 2);
        clock.set("2024-03-02T18:00:00Z");
        awaitCompleted(1);

        assertThat(firings()).containsExactly(NIGHTLY + "2024-03-02T18:00:00Z");
    }

    @Test
    void aScheduleRunsWhatItSelectsWithItsParametersAndZone() {
        nightly();
        settings.putAll(Map.of(
                "parameters", "region=EMEA; limit=10",
                "schedule.nightly.parameters", "LIMIT=99",
                "schedule.nightly.timezone", "asia/tokyo",
                "schedule.nightly.partitions", "Board*; PROJ, !board_sprints"));
        start(jobs -> {
            for (String name : List.of("boards", "board_sprints", "users")) {
                jobs.batch(Partition.named(name), recording);
            }
            jobs.batch(Partition.named("orders"), recording).selectedBy(filter -> filter.matches("proj"));
        });
        worker.pumpUntil(() -> worker.offsets().size() == 2);
        clock.set("2024-03-01T17:00:00Z");
        awaitCompleted(2);

        assertThat(requests)
                .extracting(request -> request.partition().name())
                .containsExactlyInAnyOrder("boards", "orders");
        assertThat(requests.get(0).parameters().values())
                .containsEntry("region", "EMEA")
                .containsEntry("limit", new BigDecimal(99))
                .containsEntry("day", LocalDate.of(2024, 3, 2));
    }

    @Test
    void everyTaskRunsAFiringUnderTheSameName() {
        nightly();
        for (String index : List.of("0", "1")) {
            settings.putAll(Map.of("headrace.task.index", index, "headrace.task.count", "2"));
            start(jobs -> jobs.batch(Partition.named("orders"), recording).inEveryTask());
        }
        worker.pumpUntil(() -> worker.offsets().size() == 2);
        clock.set("2024-03-02T02:00:07Z");
        awaitCompleted(2);

        assertThat(firings()).containsExactly(NIGHTLY + "2024-03-02T02:00:00Z", NIGHTLY + "2024-03-02T02:00:00Z");
    }

    @Test
    void theParametersOfATriggerWinOverTheDefaults() {
        settings.putAll(
                Map.of("parameters", "a=1, b=1", "trigger.parameters", "b=2, day=2023-12-31", "trigger.id", "one"));
        startScheduled(recording);
        awaitCompleted(1);
        assertThat(requests.get(0).parameters().values())
                .containsEntry("a", BigDecimal.ONE)
                .containsEntry("b", new BigDecimal(2))
                .containsEntry("next_day", LocalDate.of(2024, 1, 1));
    }

    private List<String> runOneTask() {
        return runTasks(1, task -> false, (jobs, options) -> {});
    }

    @Test
    void eachTriggerIdRunsOnceThroughRestartsUnderOneKey() {
        List<String> runs = new ArrayList<>();
        for (String id : List.of("one", "one", "two", "one")) {
            settings.put("trigger.id", id);
            runs.addAll(runOneTask());
        }
        settings.putAll(Map.of("trigger.id", "three", "trigger.partitions", "!a"));
        runs.addAll(runOneTask());
        assertThat(runs).containsExactly("0 trigger:one", "0 trigger:two");
        assertThat(worker.offsets().keySet())
                .filteredOn(key -> key.containsKey("partition"))
                .hasSize(1);
    }

    @Test
    void theIdsThatAreRememberedAreBounded() {
        RequestState state = RequestState.NONE;
        for (int id = 0; id <= 1000; id++) {
            state = RequestState.decode(state.start(new Firing.Triggered(Trigger.of("" + id), clock.instant()))
                    .complete(clock.instant())
                    .encode());
        }
        assertThat(state.hasDone("trigger:0")).isFalse();
        assertThat(state.hasDone("trigger:1")).isTrue();
        assertThat(state.encode().toString()).hasSizeLessThan(18_000);
    }

    @Test
    void aResendIsToldItsRange() {
        Optional<Instant> from = Optional.of(Instant.EPOCH);
        start(jobs -> jobs.batch(Partition.named("a"), recording).once().resend("r1", from, Optional.empty()));
        awaitCompleted(2);
        assertThat(requests)
                .extracting(IngestionRequest::firing)
                .containsExactly(
                        new Firing.Start(clock.instant()),
                        new Firing.Resend("r1", from, Optional.empty(), clock.instant()));
    }

    @Test
    void anInterruptedTriggerKeepsItsDay() {
        settings.put("trigger.id", "one");
        start(jobs -> jobs.batch(Partition.named("a"), (request, context) -> context.pause(Duration.ofDays(9))));
        worker.pumpUntil(() -> !worker.events("firing-started").isEmpty());
        worker.stopTasks();

        clock.advance(Duration.ofDays(2));
        startScheduled(recording);
        awaitCompleted(1);

        assertThat(requests.get(0).parameters().find("day")).contains(LocalDate.of(2024, 3, 1));
    }

    @Test
    void aFunctionFiresWhenItsValueChanges() {
        AtomicReference<String> value = new AtomicReference<>("x");
        start(jobs -> {
            jobs.batch(Partition.named("a"), recording);
            jobs.trigger("value", () -> Optional.of(Trigger.of(value.get())));
        });
        int runs = 0;
        for (String next : List.of("x", "y", "x")) {
            value.set(next);
            int wanted = ++runs;
            worker.pumpUntil(() -> {
                clock.advance(Duration.ofMinutes(1));
                return requests.size() >= wanted;
            });
        }

        assertThat(firings()).containsExactly("trigger:x", "trigger:y", "trigger:x");
    }

    public static final class FromSettings implements TriggerFunction {
        private String id = "";

        @Override
        public void configure(Map<String, String> settings) {
            id = settings.get("my.id");
        }

        @Override
        public Optional<Trigger> check() {
            return Optional.of(Trigger.of(id));
        }
    }

    @Test
    void aUsersOwnFunctionGetsTheSettings() {
        settings.putAll(Map.of("trigger.function", FromSettings.class.getName(), "my.id", "mine"));
        startScheduled(recording);
        awaitCompleted(1);

        assertThat(firings()).containsExactly("trigger:mine");
    }

    @Test
    void anIntervalsRequestCarriesTheLastOffset() {
        start(jobs -> jobs.batch(Partition.named("a"), (request, context) -> {
                    context.emit(request.result().add(row()).reaching(at(requests.size())));
                    requests.add(request);
                })
                .every(Duration.ofHours(1)));
        worker.pumpUntil(() -> {
            clock.advance(Duration.ofMinutes(30));
            return requests.size() >= 2;
        });

        assertThat(requests).extracting(IngestionRequest::offset).startsWith(Map.of(), at(0));
        assertThat(Duration.between(
                        requests.get(0).firing().time(),
                        requests.get(1).firing().time()))
                .isGreaterThanOrEqualTo(Duration.ofHours(1));
    }

    @Test
    void partitionsShareABoundedPoolUnlessTheyAskForAThread() {
        Semaphore finish = new Semaphore(0);
        BatchJob waiting = (request, context) -> {
            requests.add(request);
            finish.acquire();
        };
        start(jobs -> {
            IntStream.range(0, 100)
                    .forEach(i -> jobs.batch(Partition.named("p" + i), waiting).atEveryStart());
            jobs.batch(Partition.named("own"), waiting).atEveryStart().onOwnThread();
        });
        patiently()
                .untilAsserted(() -> assertThat(requests)
                        .extracting(request -> request.partition().name())
                        .containsExactlyInAnyOrder("p0", "p1", "p2", "p3", "own"));

        finish.release(101);

        patiently().until(() -> requests.size() == 101);
    }
}
