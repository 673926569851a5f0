package io.headrace.jira;

import io.headrace.testkit.DeliveryMode;
import io.headrace.testkit.MirrorHistory;
import io.headrace.testkit.Seeds;
import io.headrace.testkit.WorkerTask;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Run more with {@code -Dheadrace.histories=20000}, or one alone with a count of 1 and {@code -Dheadrace.first.seed=N}. */
class RandomHistoriesTest {
    @Test
    void onAnExactlyOnceWorker() {
        Seeds.check("headrace.histories", 150, seed -> check(seed, DeliveryMode.EXACTLY_ONCE));
    }

    @Test
    void onAWorkerThatPromisesOnlyAtLeastOnce() {
        Seeds.check(
                "headrace.histories",
                150,
                seed -> check(seed, seed % 5 == 4 ? DeliveryMode.UNDECLARED_EXACTLY_ONCE : DeliveryMode.AT_LEAST_ONCE));
    }

    @Test
    void inTheFlatLayout() {
        Seeds.check(
                "headrace.flat.histories",
                20,
                seed -> check(seed, seed % 3 == 0 ? DeliveryMode.EXACTLY_ONCE : DeliveryMode.AT_LEAST_ONCE, true));
    }

    private static void check(long seed, DeliveryMode mode) {
        check(seed, mode, false);
    }

    private static void check(long seed, DeliveryMode mode, boolean flat) {
        ChangingSite source = new ChangingSite(seed);
        SplittableRandom random = new SplittableRandom(~seed);
        SteppedConnect connect = new SteppedConnect(source.site, source.settings())
                .set("record.layout", flat ? "flat" : "nested")
                .mode(mode);
        connect.workerClockError = Duration.ofHours(random.nextInt(-6, 7));
        List<Consumer<WorkerTask>> readers = new ArrayList<>(List.of(ChangingSite::poll, ChangingSite::lookBack));
        if (source.hasCatalogue()) {
            readers.add(ChangingSite::round);
        }
        MirrorHistory history = new MirrorHistory(
                random, connect.worker, flat ? new FlatSite(source) : source, readers, SteppedTask.MIRROR);
        source.duringRead = history::duringRead;
        source.watch(connect.worker.broker(), mode);

        history.check();
        if (!flat) {
            source.checkEvents(connect);
        }
    }
}
