package io.headrace.ingest.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.Partition;
import io.headrace.ingest.metrics.Metric;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.ingest.metrics.Phase;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.ingest.testing.ScriptedTask;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SteadyTimeTest extends Fixture {
    private final AtomicLong nanos = new AtomicLong();
    private final List<JobContext> setUps = new CopyOnWriteArrayList<>();

    private ScriptedTask startOnNanos(ScriptedTask.Script script) {
        ScriptedTask task = new ScriptedTask(clock, nanos::get, jobs -> {
            script.setUp(jobs);
            setUps.add(jobs.context());
        });
        worker.start(task, settings);
        patiently().until(() -> setUps.size() == 1);
        return task;
    }

    private void pass(int seconds) {
        nanos.addAndGet(Duration.ofSeconds(seconds).toNanos());
    }

    @ParameterizedTest
    @ValueSource(ints = {-24, 24})
    void intervalsIgnoreAWallClockThatJumps(int hours) throws Exception {
        AtomicInteger repeats = new AtomicInteger();
        AtomicInteger runs = new AtomicInteger();
        Instant start = clock.instant();
        startOnNanos(jobs -> {
            jobs.repeat("step", Duration.ofMinutes(1), repeats::incrementAndGet);
            jobs.batch(Partition.named("p"), (request, context) -> runs.incrementAndGet())
                    .every(Duration.ofMinutes(1));
        });
        Metrics metrics = setUps.get(0).metrics();
        worker.pumpUntil(() -> repeats.get() == 1 && metrics.value(Metric.LAST_RUN_OUTCOME, "p") == 1);
        clock.advance(Duration.ofHours(hours));
        worker.pump();
        assertThat(List.of(repeats.get(), runs.get())).containsOnly(1);
        assertThat(worker.events("heartbeat")).isEmpty();
        assertThat(metrics.value(Metric.LAST_RUN_AGE_SECONDS, "p")).isZero();
        assertThat(metrics.value(Metric.PHASE)).isEqualTo(Phase.IDLE.code());
        pass(60);
        worker.pumpUntil(() -> repeats.get() == 2 && runs.get() == 2);
        assertThat(setUps.get(0).steadyClock().instant()).isEqualTo(start.plusSeconds(60));
    }

    @Test
    void aTestsClockCountsOnlyItsStepsForward() {
        Instant start = clock.instant();
        InstantSource steady = startIdle().context().steadyClock();
        clock.advance(Duration.ofHours(-1));
        assertThat(steady.instant()).isEqualTo(start);
        clock.advance(Duration.ofSeconds(5));
        assertThat(steady.instant()).isEqualTo(start.plusSeconds(5));
    }

    @Test
    void whatWasReadBeforeAFreezeIsDroppedAndNoJobStartsUntilTheRestIsStored() throws Exception {
        List<Map<String, Object>> resumedFrom = new CopyOnWriteArrayList<>();
        ScriptedTask task = startOnNanos(jobs -> {
            jobs.restartAfterFreeze();
            resumedFrom.add(jobs.context().storedOffset(Map.of("key", "a")));
        });
        JobContext frozen = setUps.get(0);
        frozen.emit(rows("a", 1).reaching(at(1)));
        SourceRecord inFlight = task.poll().get(0);
        frozen.emit(rows("a", 1).reaching(at(2)));
        pass(6);
        assertThat(task.poll()).isEmpty();
        assertThat(task.poll()).isEmpty();
        assertThatThrownBy(() -> frozen.emit(rows("a", 1).reaching(at(3)))).isInstanceOf(InterruptedException.class);
        worker.acknowledge(task, inFlight);
        task.poll();
        assertThat(setUps).hasSize(1);
        worker.store(inFlight);
        task.stop();
        assertThat(worker.records(TOPIC)).hasSize(1);
        assertThat(resumedFrom).containsExactly(Map.of());
    }

    @Test
    void everyFreezeSetsTheTaskUpAgainAndMetricsGoOn() throws Exception {
        List<Map<String, Object>> resumedFrom = new CopyOnWriteArrayList<>();
        startOnNanos(jobs -> {
            jobs.restartAfterFreeze();
            resumedFrom.add(jobs.context().storedOffset(Map.of("key", "a")));
        });
        for (int round = 1; round <= 2; round++) {
            JobContext context = setUps.get(round - 1);
            worker.pumpUntil(context.emit(rows("a", 1).reaching(at(round)))::isAcknowledged);
            context.emit(rows("a", 1).reaching(at(99)));
            pass(6);
            int expected = round + 1;
            worker.pumpUntil(() -> setUps.size() == expected);
        }
        assertThat(resumedFrom).containsExactly(Map.of(), at(1), at(2));
        assertThat(setUps.get(2).metrics().value(Metric.RECORDS_TOTAL)).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"true,required,60", "false,requested,60", "true,requested,4"})
    void nothingIsDroppedWhenFencedOrUnaskedOrAfterAShortStop(boolean asked, String support, int seconds)
            throws Exception {
        settings.put("exactly.once.support", support);
        ScriptedTask task = startOnNanos(jobs -> {
            if (asked) {
                jobs.restartAfterFreeze();
            }
        });
        setUps.get(0).emit(rows("a", 1).reaching(at(1)));
        pass(seconds);
        clock.advance(Duration.ofHours(1));
        assertThat(task.poll()).extracting(SourceRecord::topic).contains(TOPIC);
    }

    @Test
    void pooledThreadsBelongToTheTask() throws Exception {
        Started started = startIdle();
        Executor pool = started.context().executor("fetch");
        CompletableFuture<Thread> running = new CompletableFuture<>();
        pool.execute(() -> {
            running.complete(Thread.currentThread());
            Cancellation.during(new CountDownLatch(1)::await);
        });
        assertThat(running.join().getName()).isEqualTo("headrace-test-0-fetch-1");
        started.task().stop();
        patiently().until(() -> !running.join().isAlive());
        assertThatThrownBy(() -> pool.execute(() -> {})).isInstanceOf(CancellationException.class);
    }

    @Test
    void askingForAPoolAtEveryRunLeavesNoMoreOfThemBehind() {
        var context = startIdle().context();
        assertThat(context.executor("fetch")).isSameAs(context.executor("fetch"));
    }

    @Test
    void aPooledStepThatThrowsFailsTheTask() {
        startIdle().context().executor("fetch").execute(() -> {
            throw new IllegalStateException("broken");
        });
        assertThatThrownBy(() -> worker.pumpUntil(() -> false)).hasMessage("broken");
    }
}
