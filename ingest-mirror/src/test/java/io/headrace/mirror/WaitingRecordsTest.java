package io.headrace.mirror;

import static io.headrace.mirror.NameStream.row;
import static io.headrace.mirror.Owners.NOTES;
import static io.headrace.mirror.Owners.TAGS;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.mirror.ledger.Entry;
import io.headrace.mirror.ledger.HashedBuckets;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import io.headrace.testkit.DeliveryMode;
import io.headrace.testkit.SteppedWorker;
import io.headrace.testkit.WorkerClock;
import io.headrace.testkit.WorkerTask;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;

class WaitingRecordsTest {
    private final List<Row> table = new ArrayList<>();
    private long parent;

    @Test
    void anOutputThatIsLeftOutKeepsItsWaitingRows() {
        Owners owners = new Owners(DeliveryMode.AT_LEAST_ONCE);
        owners.start(1);
        owners.writer(0)
                .write(
                        List.of(Owners.group(1, Operation.CREATE, Map.of(TAGS, List.of(row("t", "x"))))),
                        false,
                        id -> true);
        owners.write(1, List.of(row("n", "x")));
        owners.drain();

        assertThat(owners.names(TAGS)).containsKey("t");
    }

    @Test
    void aChangeThatIsUndoneWhileItWaitsSendsNothing() {
        Owners owners = new Owners(DeliveryMode.AT_LEAST_ONCE);
        owners.start(1);
        owners.write(1, List.of(row("n", "x")));
        owners.drain();

        assertThat(owners.worker.sentBy(() -> {
                    owners.write(1, List.of());
                    owners.write(1, List.of(row("n", "x")));
                    owners.drain();
                }))
                .isEmpty();
    }

    @Test
    void aDateOfJdbcCanBeSent() {
        Owners owners = new Owners(DeliveryMode.AT_LEAST_ONCE);
        owners.start(1);
        Schema schema = SchemaBuilder.struct()
                .field("day", org.apache.kafka.connect.data.Date.SCHEMA)
                .build();
        owners.write(1, List.of(Row.of(RowKey.of("a"), new Struct(schema).put("day", new java.sql.Date(0)))));
        owners.drain();

        assertThat(owners.worker.broker().compacted("notes")).hasSize(1);
    }

    @Test
    void aRowThatGoesWhileItWaitsIsNotSent() {
        SteppedWorker worker = tableWorker(DeliveryMode.AT_LEAST_ONCE);
        table.add(row("a", "x"));
        WorkerTask task = worker.start(1).get(0);
        task.step("read");
        table.clear();
        task.step("read");
        task.drain("mirror");

        assertThat(worker.broker().compacted("notes")).isEmpty();
    }

    @Test
    void deletionsThatPassedTheGuardAreNotHeldAfterAStop() {
        SteppedWorker worker = tableWorker(DeliveryMode.AT_LEAST_ONCE);
        IntStream.range(0, 300).forEach(n -> table.add(row("" + n, "x")));
        WorkerTask task = worker.start(1).get(0);
        task.step("read");
        task.drain("mirror");
        for (int round = 0; round < 2; round++) {
            table.subList(0, 60).clear();
            task.step("read");
        }
        task = worker.start(1).get(0);
        task.step("read");
        task.drain("mirror");

        assertThat(worker.broker().compacted("notes").size()).isEqualTo(180);
    }

    private SteppedWorker tableWorker(DeliveryMode mode) {
        return new SteppedWorker(mode, WorkerClock.at(Instant.EPOCH), Map.of(), jobs -> {
            HashedBuckets layout = HashedBuckets.byParent("notes", 0, 1);
            MirrorWriter writer = Mirror.register(jobs).writer(layout, List.of(NOTES), Map.of());
            DeletionGuard guard = new DeletionGuard(jobs.context(), Optional.empty());
            jobs.repeat("read", Duration.ofMinutes(1), () -> {
                TableRead read = new TableRead(writer, layout, NOTES);
                table.forEach(row -> read.see(row, parent, Operation.CREATE));
                List<Entry> missing = read.finish(any -> true, 0);
                writer.remove(
                        guard.pass(writer, missing, read.rowsBefore(), () -> DeletionGuard.Others.NONE),
                        Operation.GONE,
                        id -> true);
            });
        });
    }
}
