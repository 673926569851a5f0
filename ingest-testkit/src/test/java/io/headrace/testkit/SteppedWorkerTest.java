package io.headrace.testkit;

import static io.headrace.testkit.DeliveryMode.AT_LEAST_ONCE;
import static io.headrace.testkit.DeliveryMode.EXACTLY_ONCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Partition;
import io.headrace.ingest.Receipt;
import io.headrace.ingest.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SteppedWorkerTest {
    private static final Instant START = Instant.parse("2026-03-02T09:00:00Z");
    private static final Map<String, String> A = Map.of("key", "a");
    private static final Map<String, String> B = Map.of("key", "b");

    private SteppedWorker worker;
    private WorkerTask task;
    private JobContext context;

    @Test
    void anAtLeastOnceWorkerDeliversAtOnceAndStoresAtAFlush() throws InterruptedException {
        start(AT_LEAST_ONCE, jobs -> {});
        Receipt receipt = context.emit(rows(A, 1));
        Receipt checkpoint = context.checkpoint();

        assertThat(worker.broker().log()).hasSize(1);
        assertThat(List.of(receipt, checkpoint))
                .allMatch(Receipt::isAcknowledged)
                .noneMatch(Receipt::isStored);
        assertThat(context.storedOffset(A)).isEmpty();
        task.flush();
        assertThat(List.of(receipt, checkpoint)).allMatch(Receipt::isStored);
        assertThat(context.storedOffsets(List.of(A, B))).containsOnlyKeys(List.of(A));
        assertThat(worker.offsets().reads()).isEqualTo(new OffsetStore.Reads(2, 3, 2));
    }

    @Test
    void anAtLeastOnceCrashStoresEachKeyForItselfButNeverAheadOfItsRecords() throws InterruptedException {
        assertThat(outcomes(AT_LEAST_ONCE, rows(A, 1), rows(B, 2)))
                .containsExactlyInAnyOrder("0", "1", "1a", "2", "2a", "3", "3a", "3b", "3ab");
    }

    @ParameterizedTest
    @EnumSource(names = {"EXACTLY_ONCE", "UNDECLARED_EXACTLY_ONCE"})
    void aTransactionalCrashKeepsWholeResults(DeliveryMode mode) throws InterruptedException {
        assertThat(outcomes(mode, rows(A, 1), rows(B, 2))).containsExactlyInAnyOrder("0", "1a", "3ab");
        start(mode, jobs -> {});
        assertThat(context.isExactlyOnce()).isEqualTo(mode == EXACTLY_ONCE);
    }

    @Test
    void onlyIndependentStateNeitherWaitsForRecordsNorIsOvertaken() throws InterruptedException {
        IngestionResult independent = IngestionResult.under(A).independent().reaching(Map.of("at", 1));

        assertThat(outcomes(EXACTLY_ONCE, rows(A, 0), rows(B, 1))).contains("1b");
        assertThat(outcomes(EXACTLY_ONCE, independent, rows(B, 1))).doesNotContain("1b");
        assertThat(outcomes(AT_LEAST_ONCE, rows(B, 1), rows(A, 0))).doesNotContain("0a");
        assertThat(outcomes(AT_LEAST_ONCE, rows(B, 1), independent)).contains("0a");
    }

    @Test
    void positionsStartAgainInATopicThatIsMadeAnew() throws InterruptedException {
        start(AT_LEAST_ONCE, jobs -> {});
        List<Long> positions = new ArrayList<>();
        IngestionResult result = IngestionResult.under(A)
                .add(IngestionRecord.text("rows", "key", "value"))
                .onWritten((topic, position) -> positions.add(position.offset()))
                .reaching(Map.of());
        context.emit(result);
        context.emit(result);
        worker.broker().recreate("rows");

        assertThat(worker.broker().compacted("rows")).isEmpty();
        context.emit(result);
        assertThat(positions).containsExactly(0L, 1L, 0L);
    }

    @Test
    void aPauseEndsAStreamingJobsStepAndElsewhereMovesBothClocks() {
        start(AT_LEAST_ONCE, jobs -> {
            jobs.streaming(Partition.named("loop"), (request, own) -> own.pause(Duration.ofDays(1)));
            jobs.repeat("nap", Duration.ofDays(1), () -> jobs.context().pause(Duration.ofSeconds(5)));
        });
        task.step("loop");
        task.step("nap");
        worker.clock().jump(Duration.ofMinutes(-1));

        assertThat(context.steadyClock().instant()).isEqualTo(START.plusSeconds(5));
        assertThat(context.clock().instant()).isEqualTo(START.minusSeconds(55));
    }

    @Test
    void requestsAndTriggersAreServedOnceAcrossRestarts() {
        List<String> firings = new ArrayList<>();
        start(EXACTLY_ONCE, jobs -> {
            jobs.trigger("always", () -> Optional.of(Trigger.of("now")));
            jobs.batch(
                            Partition.named("job"),
                            (request, own) -> firings.add(request.firing().id()))
                    .once()
                    .resend("monday", Optional.empty(), Optional.empty());
        });
        for (int start = 0; start < 2; start++) {
            task = worker.start(1).get(0);
            task.startBatches();
            task.checkTriggers();
        }

        assertThat(firings).containsExactly("start", "resend:monday", "trigger:now");
    }

    @Test
    void aThawDropsWhatWasQueuedAndClosesTheJobs() throws InterruptedException {
        AtomicInteger closed = new AtomicInteger();
        start(AT_LEAST_ONCE, jobs -> {
            jobs.restartAfterFreeze();
            jobs.closeOnStop(closed::incrementAndGet);
        });
        worker.slowProducer(true);
        context.emit(rows(A, 1));
        task.thaw();
        task.flush();

        assertThat(worker.broker().log()).isEmpty();
        assertThat(closed).hasValue(1);
    }

    /** What crashes leave: the number of records, then the keys that are stored. */
    private Set<String> outcomes(DeliveryMode mode, IngestionResult first, IngestionResult second)
            throws InterruptedException {
        SplittableRandom random = new SplittableRandom(1);
        Set<String> outcomes = new HashSet<>();
        for (int crash = 0; crash < 500; crash++) {
            start(mode, jobs -> {});
            worker.slowProducer(true);
            context.emit(first);
            context.emit(second);
            worker.crash(random);
            outcomes.add(worker.broker().log().size()
                    + worker.offsets().stored().keySet().stream()
                            .map(key -> key.get("key"))
                            .sorted()
                            .collect(Collectors.joining()));
        }
        return outcomes;
    }

    private void start(DeliveryMode mode, SteppedWorker.SetUp setUp) {
        worker = new SteppedWorker(mode, WorkerClock.at(START), Map.of("topic.prefix", "test"), jobs -> {
            context = jobs.context();
            setUp.register(jobs);
        });
        task = worker.start(1).get(0);
        task.step("nothing but the set-up");
    }

    private static IngestionResult rows(Map<String, String> key, int count) {
        return IngestionResult.under(key)
                .addAll(Collections.nCopies(count, IngestionRecord.text("rows", "key", "value")))
                .reaching(Map.of("at", 1));
    }
}
