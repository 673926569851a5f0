package io.headrace.jethro.split;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.Parameters;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.jethro.Rig;
import io.headrace.jethro.database.Database;
import io.headrace.jethro.database.Threads;
import io.headrace.jethro.run.RunSettings;
import io.headrace.jethro.split.SeenRows.Range;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;

class WatermarkTest {
    @Property(tries = 100, seed = "1")
    void joinedRangesAreFewAndKeepEveryCount(
            @ForAll @Size(min = 1, max = 200) List<@LongRange(max = 1_000_000) Long> counts) {
        List<Range> ranges = IntStream.range(0, counts.size())
                .mapToObj(i -> new Range(Integer.toString(i), counts.get(i)))
                .toList();

        List<Range> joined = SeenRows.bounded(ranges);

        assertThat(joined).hasSizeLessThanOrEqualTo(48);
        int from = 0;
        for (Range range : joined) {
            int to = Integer.parseInt(range.upTo()) + 1;
            assertThat(range.rows())
                    .isEqualTo(counts.subList(from, to).stream()
                            .mapToLong(Long::longValue)
                            .sum());
            from = to;
        }
        assertThat(from).isEqualTo(counts.size());
    }

    @Example
    void theLeastRecentlyUsedWatermarksAreDropped() {
        var seen = new SeenRows("database", List.of(), 0, "h".repeat(12_000), Instant.EPOCH);
        Watermark stored = null;
        for (int i = 0; i < 100; i++) {
            stored = new Watermark("set" + i, "1", 0, seen, List.of()).replacingIn(stored);
        }

        assertThat(stored.others()).hasSizeBetween(25, 35);
        assertThat(Watermark.find(stored, "set75")).isPresent();
        assertThat(Watermark.find(stored, "set0")).isEmpty();
    }

    @Example
    void oldRangesAreCountedOnlyWhenTheirCheckIsDue() {
        try (var rig = new Rig()
                .table(140_000, "INTEGER", "n")
                .load("CREATE INDEX ON t (v DESC)")
                .set("incremental.column", "v")) {
            RunSettings settings = RunSettings.from(rig.settings);
            try (var database =
                    new Database(settings.connection(), 1, new Metrics(Clock.systemUTC()), Threads.withoutTask())) {
                var planner = new Planner(settings.importing().orElseThrow(), Parameters.NONE, database);
                Watermark first = planner.plan("1", null, Instant.EPOCH).watermark();
                rig.load("INSERT INTO t VALUES (0, 5)");

                assertThat(planner.changedBelow(first, false)).isFalse();
                assertThat(planner.changedBelow(first, true)).isTrue();
                assertThat(planner.plan("2", first, Instant.ofEpochSecond(59)).window())
                        .containsExactly("1 = 0");
                assertThat(planner.plan("2", first, Instant.ofEpochSecond(60)).window())
                        .singleElement()
                        .asString()
                        .matches("\\(\"v\" <= \\d+\\)");
            }
        }
    }
}
