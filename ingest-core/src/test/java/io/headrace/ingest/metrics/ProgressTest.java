package io.headrace.ingest.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.testing.ManualClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private final ManualClock clock = new ManualClock("2024-03-01T12:00:00Z");
    private final Metrics metrics = new Metrics(clock);
    private final List<String> log = new ArrayList<>();
    private final Progress progress = new Progress(metrics, log::add);

    private void read(int seconds, int perSecond) {
        metrics.add(Metric.ITEMS_DONE, 0);
        progress.observe(clock.instant());
        for (int second = 0; second < seconds; second++) {
            clock.advance(Duration.ofSeconds(1));
            metrics.add(Metric.ITEMS_DONE, perSecond);
            progress.observe(clock.instant());
        }
    }

    @Test
    void aLongLoadIsLoggedTwiceAMinuteUntilItEnds() {
        metrics.set(Metric.ITEMS_EXPECTED, 9_000);

        read(90, 100);
        read(90, 0);

        assertThat(log)
                .containsExactly(
                        "has read 3,000 of 9,000 (33%) at 100 a second, with about 1m left",
                        "has read 6,000 of 9,000 (66%) at 100 a second, with about 30s left");
        assertThat(metrics.value(Metric.TIME_LEFT_SECONDS)).isZero();
    }

    @Test
    void theEstimateFollowsTheRecentPace() {
        metrics.set(Metric.ITEMS_EXPECTED, 100_000);
        read(60, 1_000);

        read(200, 100);
        assertThat(metrics.value(Metric.TIME_LEFT_SECONDS)).isEqualTo(200);

        read(200, 0);
        assertThat(metrics.value(Metric.TIME_LEFT_SECONDS)).isEqualTo(-1);
    }

    @Test
    void withoutATotalThereIsNoEstimate() {
        read(30, 10);

        assertThat(log).containsExactly("has read 300 at 10 a second");
        assertThat(metrics.value(Metric.TIME_LEFT_SECONDS)).isEqualTo(-1);
    }
}
