package io.headrace.ingest.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.ingest.Receipt;
import io.headrace.ingest.metrics.Metric;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;

class DeliveryTest extends Fixture {
    private static List<Object> offsets(List<SourceRecord> records) {
        return records.stream().<Object>map(SourceRecord::sourceOffset).toList();
    }

    private void acknowledge(Started started, List<SourceRecord> records) throws InterruptedException {
        for (SourceRecord record : records) {
            worker.acknowledge(started.task(), record);
        }
    }

    @Test
    void onlyTheLastRecordAdvancesTheOffset() throws Exception {
        worker.offsets().put(Map.of("key", "stored"), at(5));
        Started started = startIdle();
        started.context().emit(rows("new", 2).reaching(at(1)));
        started.context().emit(rows("new", 2).reaching(at(2)));
        started.context().emit(rows("stored", 2).reaching(at(6)));
        started.context().emit(rows("named", 2).after(at(8)).reaching(at(9)));

        assertThat(offsets(started.task().poll()))
                .containsExactly(Map.of(), at(1), at(1), at(2), at(5), at(6), at(8), at(9));
    }

    @Test
    void recordsCarryHeadersAndTheTimeOfReading() throws Exception {
        Started started = startIdle();
        Instant read = Instant.parse("2024-02-02T00:00:00Z");
        started.context()
                .emit(rows("a", 0)
                        .add(row().withHeader("own", "1"))
                        .header("shared", "2")
                        .executedAt(read)
                        .reaching(at(1)));
        started.context().emit(rows("a", 1).reaching(at(2)));

        List<SourceRecord> records = started.task().poll();
        assertThat(records.get(0).headers())
                .extracting(header -> header.key() + header.value())
                .containsExactly("shared2", "own1");
        assertThat(records).extracting(SourceRecord::timestamp).containsExactly(read.toEpochMilli(), clock.millis());
    }

    @Test
    void bareStateWaitsForEarlierRecordsAndHoldsBackOnlyItsOwnKey() throws Exception {
        Started started = startIdle();
        started.context().emit(rows("page", 1).reaching(at(1)));
        started.context().emit(rows("cursor", 0).reaching(at(2)));
        started.context().emit(rows("cursor", 1).reaching(at(3)));
        started.context().emit(rows("other", 1).reaching(at(4)));

        List<SourceRecord> first = started.task().poll();
        assertThat(offsets(first)).containsExactly(at(1), at(4));
        assertThat(started.task().poll()).isEmpty();
        acknowledge(started, first.subList(0, 1));
        assertThat(offsets(started.task().poll())).containsExactly(at(2), at(3));
    }

    @Test
    void statusRecordsDoNotShowTheOffset() throws Exception {
        Started started = startIdle();
        started.context().emit(rows("token", 0).reaching(Map.of("token", "hunter2")));

        SourceRecord status = started.task().poll().get(0);
        assertThat(status.topic()).isEqualTo("test-status");
        assertThat(status.sourceOffset().get("token")).isEqualTo("hunter2");
        assertThat("" + status.key() + status.value() + status.headers() + status)
                .doesNotContain("hunter2");
    }

    @Test
    void theOffsetSurvivesATransformThatDropsItsCarrier() throws Exception {
        settings.put("transforms", "filter");
        Started started = startIdle();
        Receipt receipt = started.context().emit(rows("a", 1).reaching(at(1)));

        List<SourceRecord> records = started.task().poll();
        started.task().commitRecord(records.get(0), null);
        worker.store(records.get(1));
        acknowledge(started, records.subList(1, 2));

        receipt.awaitStored();
        assertThat(started.context().storedOffset(Map.of("key", "a"))).isEqualTo(at(1));
    }

    @Test
    void aTransformThatDropsProgressFailsTheTask() throws Exception {
        Started started = startIdle();
        started.context().emit(rows("a", 0).reaching(at(1)));
        started.task().commitRecord(started.task().poll().get(0), null);

        assertThatThrownBy(started.task()::poll).hasMessageContaining("leaves the status topic alone");
    }

    @Test
    void aReceiptCoversEarlierRecordsAndTellsAcknowledgedFromStored() throws Exception {
        Started started = startIdle();
        started.context().emit(rows("a", 1).reaching(at(1)));
        Receipt receipt = started.context().emit(rows("b", 1).reaching(Map.of("position", 2)));
        List<SourceRecord> records = started.task().poll();

        acknowledge(started, records.subList(1, 2));
        assertThat(receipt.isAcknowledged()).isFalse();
        acknowledge(started, records.subList(0, 1));
        assertThat(receipt.isAcknowledged()).isTrue();

        Thread waiter = blocked(receipt::awaitStored);
        worker.store(records.get(1));
        patiently().until(() -> !waiter.isAlive());
    }

    @Test
    void identicalRowsStayDistinctInTheWorkersHashMap() throws Exception {
        Started started = startIdle();
        started.context().emit(rows("a", 5).reaching(at(1)));

        assertThat(new HashSet<>(started.task().poll())).hasSize(5);
    }

    @Test
    void theQueueAndTheUnacknowledgedRecordsAreBothBounded() throws Exception {
        settings.put("queue.max.bytes", "1KB");
        Started started = startIdle();
        started.context().emit(rows("a", 100).reaching(at(1)));
        assertThat(started.context().metrics().value(Metric.QUEUE_USE_RATIO)).isEqualTo(1);
        Thread second = blocked(() -> started.context().emit(rows("a", 1).reaching(at(2))));

        List<SourceRecord> oversize = started.task().poll();
        assertThat(oversize).hasSize(100);
        patiently().until(() -> !second.isAlive());
        assertThat(started.task().poll()).isEmpty();
        acknowledge(started, oversize);
        assertThat(started.task().poll()).hasSize(1);
    }

    @Test
    void offsetsMustBeFlatAndSmall() {
        assertThatThrownBy(() -> rows("a", 1).reaching(Map.of("ids", List.of(1))))
                .hasMessageContaining("'ids'");
        assertThatThrownBy(() -> rows("a", 1).reaching(Map.of("x", Double.NaN))).hasMessageContaining("'x'");
        assertThatThrownBy(() -> rows("a", 1).reaching(Map.of("x", "x".repeat(1 << 20))))
                .hasMessageContaining("several keys");
    }

    @Property(seed = "1", tries = 200)
    void aKeyHasTheOrderInWhichTheWorkerReadsItBack(
            @ForAll @IntRange(min = 1, max = 20) int entries, @ForAll Random random) {
        Map<String, String> key = new LinkedHashMap<>();
        random.ints(entries).forEach(number -> key.put("k" + number, "v"));
        Map<String, String> written = StoredState.sourcePartition(key);
        Map<String, String> readBack = new HashMap<>();
        written.forEach(readBack::put);

        assertThat(written)
                .containsExactlyEntriesOf(readBack)
                .containsExactlyEntriesOf(StoredState.sourcePartition(Map.copyOf(key)));
    }
}
