package io.headrace.mirror;

import static java.util.Objects.requireNonNull;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.Jobs;
import io.headrace.mirror.ledger.Entry;
import io.headrace.mirror.ledger.HashedBuckets;
import io.headrace.testkit.DeliveryMode;
import io.headrace.testkit.HistorySource;
import io.headrace.testkit.MirrorHistory;
import io.headrace.testkit.Seeds;
import io.headrace.testkit.SteppedWorker;
import io.headrace.testkit.WorkerClock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random histories of a plain table, which has keys of text and no dates. */
class TableHistoryTest {
    private static final Output NAMES = NameStream.output("names");

    @ParameterizedTest
    @EnumSource
    void theTopicComesToEqualTheTable(DeliveryMode mode) {
        check(mode, 100, "row ");
    }

    /** Keys this long make each bucket rest on a snapshot, as those of a large table do. */
    @ParameterizedTest
    @EnumSource
    void soItDoesWhileBucketsMoveBetweenSnapshots(DeliveryMode mode) {
        check(mode, 30, "row ".repeat(2500));
    }

    private static void check(DeliveryMode mode, int histories, String keyPrefix) {
        Seeds.check("headrace.histories", histories, seed -> {
            SplittableRandom random = new SplittableRandom(seed);
            Table table = new Table(random, keyPrefix);
            SteppedWorker worker = new SteppedWorker(mode, WorkerClock.at(Instant.EPOCH), Map.of(), table::register);
            MirrorHistory history =
                    new MirrorHistory(random, worker, table, List.of(task -> task.step("read")), "mirror");
            table.duringRead = history::duringRead;
            history.check();
        });
    }

    private static final class Table implements HistorySource {
        private final Map<String, String> names = new TreeMap<>();
        private final SplittableRandom random;
        private final String keyPrefix;
        private Runnable duringRead = () -> {};

        Table(SplittableRandom random, String keyPrefix) {
            this.keyPrefix = keyPrefix;
            this.random = random;
        }

        void register(Jobs jobs) {
            Mirror mirror = Mirror.register(jobs);
            HashedBuckets layout = HashedBuckets.undivided(NAMES.name(), jobs.taskIndex(), jobs.taskCount());
            if (layout.shards().isEmpty()) {
                return;
            }
            MirrorWriter writer = mirror.writer(layout, List.of(NAMES), Map.of());
            DeletionGuard guard = new DeletionGuard(jobs.context(), Optional.empty());
            jobs.repeat("read", Duration.ofMinutes(1), () -> {
                TableRead read = new TableRead(writer, layout, NAMES);
                new TreeMap<>(names).forEach((id, name) -> {
                    duringRead.run();
                    read.see(NameStream.row(id, name), TableRead.NO_PARENT, Operation.CREATE);
                });
                List<Entry> missing = read.finish(parent -> true, 0);
                writer.remove(
                        guard.pass(writer, missing, read.rowsBefore(), () -> DeletionGuard.Others.NONE),
                        Operation.GONE,
                        id -> true);
            });
        }

        @Override
        public void change() {
            String name = "name " + random.nextLong();
            names.compute(keyPrefix + random.nextInt(6), (id, old) -> random.nextInt(3) == 0 ? null : name);
        }

        @Override
        public NewRow addRow() {
            String id = keyPrefix + random.nextLong();
            Runnable put = () -> names.put(id, "First");
            put.run();
            return new NewRow(NAMES.topic(), name -> names.put(id, name), () -> names.remove(id), put);
        }

        @Override
        public Map<String, List<?>> rows() {
            return Map.of(NAMES.topic(), List.copyOf(names.entrySet()));
        }

        @Override
        public Optional<?> rowOf(IngestionRecord record) {
            Struct value = (Struct) requireNonNull(record.value());
            return Optional.of(Map.entry(value.get("id"), value.get("name")));
        }
    }
}
