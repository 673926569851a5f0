package io.headrace.ingest.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.Partition;
import io.headrace.ingest.StatusEvent;
import io.headrace.ingest.metrics.Metric;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.ingest.metrics.Phase;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.errors.RetriableException;
import org.junit.jupiter.api.Test;

class LifecycleTest extends Fixture {
    @Test
    void aFailureFollowsWhatWasEmittedBeforeItAndIsNeverRetriable() {
        start(jobs -> jobs.streaming(Partition.named("a"), (request, context) -> {
            context.emit(rows("a", 2).reaching(at(1)));
            context.report(new StatusEvent("gave-up", "a", Map.of()));
            throw new RetriableException("The token has expired");
        }));

        assertThatThrownBy(() -> worker.pumpUntil(() -> false))
                .isExactlyInstanceOf(ConnectException.class)
                .hasMessage("The token has expired");
        assertThat(worker.records(TOPIC)).hasSize(2);
        assertThat(worker.events("gave-up")).hasSize(1);
    }

    @Test
    void anErrorInSetUpFailsTheTask() {
        start(jobs -> {
            throw new NoClassDefFoundError("the/Driver");
        });

        assertThatThrownBy(() -> worker.pumpUntil(() -> false)).hasMessage("the/Driver");
    }

    @Test
    void stoppingCancelsCallsInterruptsWaitsAndThenClosesResources() throws Exception {
        List<String> happened = new CopyOnWriteArrayList<>();
        CountDownLatch waiting = new CountDownLatch(2);
        start(jobs -> {
            jobs.closeOnStop(() -> happened.add("closed"));
            jobs.context().onStop(() -> happened.add("withdrawn")).close();
            jobs.streaming(Partition.named("deaf"), (request, context) -> {
                Semaphore call = new Semaphore(0);
                try (var unused = context.onStop(call::release)) {
                    waiting.countDown();
                    call.acquireUninterruptibly();
                    happened.add("cancelled");
                }
            });
            jobs.streaming(Partition.named("paused"), (request, context) -> {
                try {
                    waiting.countDown();
                    context.pause(Duration.ofDays(1));
                } finally {
                    happened.add("interrupted");
                }
            });
        });
        waiting.await();

        worker.stopTasks();

        patiently()
                .untilAsserted(
                        () -> assertThat(happened).containsExactlyInAnyOrder("cancelled", "interrupted", "closed"));
    }

    @Test
    void stoppingLeavesAStuckSetUpBehindAndStillClosesWhatItOpens() {
        Semaphore stuck = new Semaphore(0);
        AtomicBoolean closed = new AtomicBoolean();
        start(jobs -> {
            stuck.acquireUninterruptibly();
            jobs.closeOnStop(() -> closed.set(true));
        });

        patiently().until(stuck::hasQueuedThreads);

        worker.stopTasks();
        stuck.release();

        patiently().untilTrue(closed);
    }

    @Test
    void pausesFollowTheInjectedClock() {
        JobContext context = startIdle().context();
        Thread sleeper = blocked(() -> context.pause(Duration.ofHours(1)));

        clock.advance(Duration.ofHours(1));

        patiently().until(() -> !sleeper.isAlive());
    }

    @Test
    void aClockThatIsSetBackStallsNothing() {
        AtomicInteger runs = new AtomicInteger();
        AtomicInteger pauses = new AtomicInteger();
        start(jobs -> {
            jobs.batch(Partition.named("batch"), (request, context) -> runs.incrementAndGet())
                    .every(Duration.ofSeconds(2));
            jobs.streaming(Partition.named("stream"), (request, context) -> {
                while (true) {
                    pauses.incrementAndGet();
                    context.pause(Duration.ofSeconds(2));
                }
            });
        });
        worker.pumpUntil(() -> runs.get() == 1 && pauses.get() == 1);

        clock.advance(Duration.ofDays(-365));

        worker.pumpUntil(() -> {
            clock.advance(Duration.ofSeconds(1));
            return runs.get() > 2
                    && pauses.get() > 2
                    && !worker.events("heartbeat").isEmpty();
        });
        assertThat(clock.instant()).isBefore("2023-04-01T00:00:00Z");
    }

    @Test
    void heartbeatsTellThePhaseAndProgress() throws Exception {
        Metrics metrics = startIdle().context().metrics();
        patiently().until(() -> metrics.value(Metric.PHASE) == Phase.IDLE.code());
        metrics.phase(Phase.LOADING);
        metrics.set(Metric.ITEMS_EXPECTED, 1000);
        metrics.set(Metric.ITEMS_DONE, 100);
        worker.pump();
        assertThat(worker.events("heartbeat")).isEmpty();

        clock.advance(Duration.ofSeconds(30));
        metrics.set(Metric.ITEMS_DONE, 400);
        worker.pump();

        assertThat(worker.events("heartbeat").get(0).getMap("details"))
                .isEqualTo(Map.of(
                        "phase", "loading", "items-done", "400", "items-expected", "1000", "time-left-seconds", "60"));
    }

    @Test
    void anOlderWorkerGetsMBeansUntilTheTaskStops() throws Exception {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        ObjectName stream = new ObjectName("kafka.connect:type=plugins,connector=test,task=0,stream=orders");
        ObjectName task = new ObjectName("kafka.connect:type=plugins,connector=test,task=0");
        Metrics metrics = startIdle().context().metrics();
        metrics.add(Metric.counter("inserts-total", "Rows.").by("stream"), "orders", 3);
        metrics.mark(Metric.gauge("last-poll-age-seconds", "Age."));
        clock.advance(Duration.ofSeconds(7));

        assertThat(server.getAttribute(stream, "inserts-total")).isEqualTo(3.0);
        assertThat(server.getAttribute(task, "last-poll-age-seconds")).isEqualTo(7.0);
        worker.stopTasks();
        assertThat(server.queryNames(new ObjectName("kafka.connect:*"), null)).isEmpty();
    }
}
