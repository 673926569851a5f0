package io.headrace.ingest.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.Receipt;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckpointTest extends Fixture {
    private static final Map<String, String> BARRIER = Map.of("runner", "checkpoint", "task", "0");

    private SourceRecord writeOnly(Started started) throws InterruptedException {
        List<SourceRecord> batch = started.task().poll();
        assertThat(batch).hasSize(1);
        worker.acknowledge(started.task(), batch.get(0));
        return batch.get(0);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aCheckpointWaitsForEveryEarlierResultAndThenForACommit(int records) throws Exception {
        Started started = startIdle();
        started.context().emit(rows("a", records).reaching(at(1)));
        Receipt checkpoint = started.context().checkpoint();
        assertThat(writeOnly(started).sourceOffset()).isEqualTo(at(1));
        SourceRecord barrier = writeOnly(started);
        assertThat(barrier.sourcePartition()).isEqualTo(BARRIER);
        assertThat(checkpoint.isStored()).isFalse();
        assertThat(worker.offsetReads()).isZero();
        worker.store(barrier);
        checkpoint.awaitStored();
        assertThat(checkpoint.isStored()).isTrue();
    }

    @Test
    void aStoredCheckpointProvesEarlierOnesButNoLaterOne() throws Exception {
        Started started = startIdle();
        Receipt first = started.context().checkpoint();
        Receipt second = started.context().checkpoint();
        Receipt third = started.context().checkpoint();
        writeOnly(started);
        SourceRecord middle = writeOnly(started);
        writeOnly(started);
        worker.store(middle);
        first.awaitStored();
        assertThat(second.isStored()).isTrue();
        assertThat(third.isStored()).isFalse();
    }

    @Test
    void aCheckpointThatAnotherTaskOverwroteIsSentAgain() throws Exception {
        Started started = startIdle();
        Receipt checkpoint = started.context().checkpoint();
        writeOnly(started);
        worker.offsets().put(BARRIER, Map.of("id", "of a task that was replaced"));
        started.task().commit();
        worker.pumpUntil(checkpoint::isStored);
        assertThat(worker.events("state")).hasSizeGreaterThan(1);
    }

    @Test
    void theStoreIsReadAgainIfItLagsBehindTheCommit() throws Exception {
        Started started = startIdle();
        Receipt checkpoint = started.context().checkpoint();
        SourceRecord barrier = writeOnly(started);
        started.task().commit();
        patiently().until(() -> worker.offsetReads() > 0);
        worker.offsets().put(BARRIER, Map.copyOf(barrier.sourceOffset()));
        worker.pumpUntil(checkpoint::isStored);
        assertThat(worker.offsetReads()).isGreaterThan(1);
    }

    @Test
    void independentStateNeitherWaitsForOtherKeysNorIsOvertaken() throws Exception {
        Started started = startIdle();
        started.context().emit(rows("page", 1).reaching(at(1)));
        started.context().emit(rows("mark", 0).independent().reaching(at(2)));
        started.context().emit(rows("mark", 0).reaching(at(3)));
        started.context().emit(rows("mark", 0).independent().reaching(at(4)));
        started.context().emit(rows("page", 1).reaching(at(5)));
        List<SourceRecord> first = started.task().poll();
        assertThat(first).<Object>extracting(SourceRecord::sourceOffset).containsExactly(at(1), at(2));
        worker.acknowledge(started.task(), first.get(0));
        assertThat(started.task().poll())
                .<Object>extracting(SourceRecord::sourceOffset)
                .containsExactly(at(3), at(4), at(5));
    }

    @Test
    void aListenerHearsOfEachDataRecordThatHasAPosition() throws Exception {
        settings.put("transforms", "route");
        Started started = startIdle();
        List<String> heard = new ArrayList<>();
        started.context()
                .emit(rows("a", 3)
                        .onWritten((topic, position) -> heard.add(topic + " " + position))
                        .reaching(at(1)));
        List<SourceRecord> records = started.task().poll();
        started.task().commitRecord(records.get(0), position(7));
        started.task().commitRecord(records.get(1), null);
        started.task().commitRecord(records.get(2), position(-1));
        started.task().commitRecord(records.get(3), position(8));
        assertThat(heard).containsExactly("test.rows routed-2@7");
    }

    private static RecordMetadata position(long offset) {
        return new RecordMetadata(new TopicPartition("routed", 2), offset, 0, 0, 0, 0);
    }

    @ParameterizedTest
    @CsvSource({"required,true", "' Required ',true", "requested,false", ",false"})
    void onlyRequiredSupportIsCertain(String support, boolean certain) {
        settings.put("exactly.once.support", support);
        assertThat(startIdle().context().isExactlyOnce()).isEqualTo(certain);
    }
}
