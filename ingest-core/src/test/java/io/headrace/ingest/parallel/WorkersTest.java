package io.headrace.ingest.parallel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class WorkersTest {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Workers workers = new Workers(threads, 3);

    @AfterEach
    void stopThreads() {
        threads.shutdownNow();
    }

    @Test
    void runsAsManyStepsAtOnceAsItMayAndNoMore() {
        CountDownLatch together = new CountDownLatch(3);
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();

        workers.runAll(Collections.nCopies(200, () -> {
            most.accumulateAndGet(running.incrementAndGet(), Math::max);
            together.countDown();
            Cancellation.during(together::await);
            running.decrementAndGet();
        }));

        assertThat(most).hasValue(3);
        assertThat(running).hasValue(0);
    }

    @Test
    void aFailureIsThrownOnceTheOtherStepsHaveEnded() {
        Workers.Group group = workers.newGroup();
        Thread waiter = Thread.currentThread();
        AtomicInteger ended = new AtomicInteger();
        group.start(() -> {
            while (!group.hasFailed() || waiter.getState() != Thread.State.WAITING) {
                Thread.onSpinWait();
            }
            ended.incrementAndGet();
        });
        group.start(() -> {
            throw new IllegalStateException("Broken");
        });

        assertThatThrownBy(group::await).hasMessage("Broken");
        assertThat(ended).hasValue(1);
        assertThatThrownBy(() -> group.start(ended::incrementAndGet)).hasMessage("Broken");
        assertThat(ended).hasValue(1);
    }

    @Test
    void stoppingEndsTheWait() {
        Workers.Group group = workers.newGroup();
        group.start(() -> Cancellation.during(new CountDownLatch(1)::await));
        Thread.currentThread().interrupt();

        assertThatThrownBy(group::await).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }
}
