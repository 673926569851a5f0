package io.headrace.ingest.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.connect.JobTask;
import io.headrace.ingest.metrics.Metric;
import io.headrace.ingest.testing.ScriptedTask;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;

class MissingTopicTest extends Fixture {
    private final AtomicLong nanos = new AtomicLong();

    @Test
    void aProducerThatWaitsForATopicIsNamedAndThenMadeToGiveUp() throws Exception {
        settings.put("stall.timeout", "1m");
        CompletableFuture<JobContext> started = new CompletableFuture<>();
        JobTask task = new ScriptedTask(clock, nanos::get, jobs -> started.complete(jobs.context()));
        worker.start(task, settings);
        JobContext context = started.join();
        context.emit(rows("a", 1)
                .add(IngestionRecord.text("test.absent", "key", "value"))
                .add(row())
                .reaching(at(1)));

        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
                var producer = new KafkaProducer<>(
                        Map.<String, Object>of(
                                "bootstrap.servers",
                                "127.0.0.1:" + silent.getLocalPort(),
                                "max.block.ms",
                                Long.MAX_VALUE,
                                "enable.idempotence",
                                false),
                        new StringSerializer(),
                        new StringSerializer())) {
            FutureTask<Boolean> sending = new FutureTask<>(() -> {
                for (SourceRecord record : task.poll()) {
                    if (!record.topic().equals(TOPIC)) {
                        producer.send(new ProducerRecord<>(record.topic(), "value"))
                                .get();
                    }
                }
                return true;
            });
            new Thread(sending).start();
            patiently().until(() -> {
                nanos.addAndGet(Duration.ofMillis(10).toNanos());
                return context.metrics().value(Metric.TOPIC_MISSING, "test.absent") == 1;
            });
            assertThat(sending).isNotDone();

            nanos.addAndGet(Duration.ofMinutes(1).toNanos());

            assertThatThrownBy(sending::get).hasCauseInstanceOf(InterruptException.class);
            // An orderly close would wait for the silent server.
            producer.close(Duration.ZERO);
        }
    }
}
