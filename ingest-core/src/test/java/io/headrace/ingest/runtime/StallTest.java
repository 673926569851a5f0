package io.headrace.ingest.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StallTest extends Fixture {
    private Started started;

    @BeforeEach
    void startImpatient() {
        settings.put("stall.timeout", "3s");
        started = startIdle();
    }

    private List<SourceRecord> send(String key, int records) throws InterruptedException {
        started.context().emit(rows(key, records).reaching(at(1)));
        clock.advance(Duration.ofSeconds(1));
        return started.task().poll();
    }

    private void acknowledge(List<SourceRecord> records) throws InterruptedException {
        for (SourceRecord record : records) {
            worker.acknowledge(started.task(), record);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aResultThatKafkaNeverAcknowledgesFailsTheTaskThoughOthersPass(int records) throws InterruptedException {
        send("stuck", records);
        acknowledge(send("other", 1));
        acknowledge(send("other", 1));

        assertThatThrownBy(() -> send("other", 1)).hasMessageContainingAll("not acknowledged", "stall.timeout");
    }

    @Test
    void aKafkaThatIsAlwaysBehindDoesNot() throws InterruptedException {
        List<SourceRecord> underWay = send("a", 1);
        for (int i = 0; i < 10; i++) {
            List<SourceRecord> next = send("a", 1);
            acknowledge(underWay);
            underWay = next;
        }

        assertThat(worker.records(TOPIC)).hasSize(10);
    }

    @Test
    void norDoesAWorkerThatCommitsAtLongerIntervals() throws InterruptedException {
        started.task().stop();
        settings.put("transaction.boundary", "interval");
        settings.put("transaction.boundary.interval.ms", "10000");
        started = startIdle();
        for (int second = 0; second < 13; second++) {
            send("a", 1);
        }

        assertThatThrownBy(() -> send("a", 1)).hasMessageContaining("not acknowledged");
    }

    @Test
    void norDoesAPause() throws InterruptedException {
        send("a", 1);
        clock.advance(Duration.ofHours(1));

        assertThat(send("b", 1)).extracting(SourceRecord::topic).contains(TOPIC);
    }
}
