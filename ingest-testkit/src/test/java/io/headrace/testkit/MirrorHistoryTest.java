package io.headrace.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.testkit.HistorySource.NewRow;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Shows on a toy mirror that the histories pass a right one, and catch each classic mistake. */
class MirrorHistoryTest {
    private static final String TOPIC = "rows";
    private static final Map<String, String> LEDGER = Map.of("state", "ledger");
    private static final String END = "end";
    private static final String IN_DOUBT = "?";

    private enum Mistake {
        NONE,
        NO_WRITE_AHEAD,
        IGNORES_POSITIONS,
        FORGETS_AT_START
    }

    @ParameterizedTest
    @EnumSource
    void aRightMirrorPasses(DeliveryMode mode) {
        Seeds.check("headrace.histories", 200, seed -> check(seed, mode, Mistake.NONE));
    }

    @ParameterizedTest
    @CsvSource({
        "NO_WRITE_AHEAD, AT_LEAST_ONCE, The topics differ from the source",
        "IGNORES_POSITIONS, EXACTLY_ONCE, rows lacks",
        "FORGETS_AT_START, EXACTLY_ONCE, Sent again without cause"
    })
    void aWrongMirrorFails(Mistake mistake, DeliveryMode mode, String message) {
        assertThatThrownBy(() -> LongStream.range(0, 200).forEach(seed -> check(seed, mode, mistake)))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(message);
    }

    private static void check(long seed, DeliveryMode mode, Mistake mistake) {
        SplittableRandom random = new SplittableRandom(seed);
        Names source = new Names(new TreeMap<>(), random);
        SteppedWorker worker = new SteppedWorker(mode, WorkerClock.at(Instant.EPOCH), Map.of(), jobs -> {
            if (jobs.taskIndex() == 0) {
                jobs.repeat(
                        "read", Duration.ofSeconds(1), new ToyMirror(source.byKey(), jobs.context(), mistake)::read);
            }
        });
        worker.broker().partitions(1);
        new MirrorHistory(random, worker, source, List.of(task -> task.step("read")), "read").check();
    }

    private record Names(Map<String, String> byKey, SplittableRandom random) implements HistorySource {
        @Override
        public void change() {
            byKey.compute(
                    "row " + random.nextInt(5),
                    (key, old) -> random.nextBoolean() ? null : "name " + random.nextInt(3));
        }

        @Override
        public NewRow addRow() {
            String key = "row " + random.nextLong();
            Runnable put = () -> byKey.put(key, "First");
            put.run();
            return new NewRow(TOPIC, name -> byKey.put(key, name), () -> byKey.remove(key), put);
        }

        @Override
        public Map<String, List<?>> rows() {
            return Map.of(TOPIC, List.copyOf(byKey.entrySet()));
        }

        @Override
        public Optional<?> rowOf(IngestionRecord record) {
            return Optional.of(Map.entry(record.key(), record.value()));
        }
    }

    /** Keeps every row's value, and the topic's last position, in one offset. */
    private static final class ToyMirror {
        private final Map<String, String> source;
        private final JobContext context;
        private final Mistake mistake;
        private final Map<String, Object> sent;
        private long end;
        private boolean recreated;
        private boolean doubtsAll;

        ToyMirror(Map<String, String> source, JobContext context, Mistake mistake) {
            this.source = source;
            this.context = context;
            this.mistake = mistake;
            sent = new TreeMap<>(context.storedOffset(LEDGER));
            end = (Long) Objects.requireNonNullElse(sent.remove(END), -1L);
            doubtsAll = mistake == Mistake.FORGETS_AT_START;
        }

        void read() throws InterruptedException {
            if (doubtsAll || (recreated && mistake != Mistake.IGNORES_POSITIONS)) {
                sent.replaceAll((key, value) -> IN_DOUBT);
            }
            doubtsAll = false;
            recreated = false;
            List<String> changed = Stream.concat(source.keySet().stream(), sent.keySet().stream())
                    .distinct()
                    .filter(key -> !Objects.equals(source.get(key), sent.get(key)))
                    .toList();
            if (!changed.isEmpty()) {
                send(changed);
            }
        }

        private void send(List<String> keys) throws InterruptedException {
            if (!context.isExactlyOnce() && mistake != Mistake.NO_WRITE_AHEAD) {
                keys.forEach(key -> sent.put(key, IN_DOUBT));
                context.emit(IngestionResult.under(LEDGER).reaching(ledger())).awaitStored();
            }
            IngestionResult.Builder result = IngestionResult.under(LEDGER).onWritten((topic, position) -> {
                recreated |= position.offset() <= end;
                end = position.offset();
            });
            for (String key : keys) {
                result.add(new IngestionRecord(TOPIC, null, key, null, source.get(key), Map.of(), 0, null));
                sent.compute(key, (same, old) -> source.get(key));
            }
            context.emit(result.reaching(ledger())).awaitAcknowledged();
            context.emit(IngestionResult.under(LEDGER).reaching(ledger()));
        }

        private Map<String, Object> ledger() {
            Map<String, Object> ledger = new HashMap<>(sent);
            ledger.put(END, end);
            return ledger;
        }
    }
}
