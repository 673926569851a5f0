package io.headrace.jira;

import io.headrace.ingest.Jobs;
import io.headrace.ingest.connect.JobTask;
import io.headrace.testkit.DeliveryMode;
import io.headrace.testkit.ThreadedHistory;
import io.headrace.testkit.ThreadedWorker;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Random histories through the task's real threads and queue. Run more with {@code -Dheadrace.threaded.histories=100}. */
class ThreadedHistoriesTest {
    static Stream<Arguments> histories() {
        return LongStream.range(0, Long.getLong("headrace.threaded.histories", 6))
                .boxed()
                .flatMap(seed -> Stream.of(DeliveryMode.AT_LEAST_ONCE, DeliveryMode.EXACTLY_ONCE)
                        .map(mode -> Arguments.of(seed, mode)));
    }

    @ParameterizedTest
    @MethodSource("histories")
    void topicsEndUpEqualToJira(long seed, DeliveryMode mode) throws InterruptedException {
        ChangingSite source = new ChangingSite(seed);
        // The clock leaps by days while records are on their way, which must not count as a stall.
        SteppedConnect connect = new SteppedConnect(source.site, source.settings())
                .set("stall.timeout", "7d")
                .mode(mode);
        JiraSourceConnector connector = new JiraSourceConnector();
        connector.start(connect.settings);
        ThreadedWorker worker = new ThreadedWorker(mode, connector::taskConfigs, () -> new JobTask(source.site.clock) {
            @Override
            protected void setUp(Jobs jobs) throws InterruptedException {
                connect.register(jobs);
            }
        });

        new ThreadedHistory(new SplittableRandom(~seed), worker, source, source.site.clock::advance).check();
    }
}
