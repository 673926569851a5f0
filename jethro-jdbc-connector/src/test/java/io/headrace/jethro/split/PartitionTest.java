package io.headrace.jethro.split;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.Parameters;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.jethro.Rig;
import io.headrace.jethro.database.Database;
import io.headrace.jethro.database.Threads;
import io.headrace.jethro.output.RowBatch;
import io.headrace.jethro.run.RunSettings;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterProperty;

class PartitionTest {
    record Column(String type, List<?> values) {}

    private final Rig rig = new Rig();

    @AfterProperty
    void stop() {
        rig.close();
    }

    @Property(tries = 150, seed = "5")
    void splitsPartitionAnyColumnAndResumeFromAnyPosition(
            @ForAll("columns") Column column, @ForAll @IntRange(min = 1, max = 9) int splits) throws SQLException {
        load(column);
        RunSettings settings = RunSettings.from(rig.splitBy("v", splits).settings);
        try (var database =
                new Database(settings.connection(), 1, new Metrics(Clock.systemUTC()), Threads.withoutTask())) {
            var planner = new Planner(settings.importing().orElseThrow(), Parameters.NONE, database);
            Plan plan = planner.plan("run", null, Instant.EPOCH);
            List<Object> all = new ArrayList<>();
            for (String split : plan.splits()) {
                Map<SplitPosition, List<Object>> sentBefore = new LinkedHashMap<>();
                List<Object> ids = new ArrayList<>();
                new SplitReader(
                                database,
                                planner.query(),
                                plan,
                                split,
                                () -> new Ids(ids),
                                (records, reached, rows) -> sentBefore.putIfAbsent(reached, List.copyOf(ids)))
                        .read(SplitPosition.START);
                all.addAll(ids);
                sentBefore.forEach((position, sent) -> {
                    List<Object> resumed = new ArrayList<>(sent.subList(0, (int) position.rows()));
                    new SplitReader(
                                    database,
                                    planner.query(),
                                    plan,
                                    split,
                                    () -> new Ids(resumed),
                                    (records, reached, rows) -> {})
                            .read(position);
                    assertThat(resumed).as("resumed from %s", position).containsExactlyInAnyOrderElementsOf(ids);
                });
            }
            assertThat(all)
                    .containsExactlyInAnyOrderElementsOf(Rig.ids(column.values().size()));
            assertThat(plan.splits()).hasSizeLessThanOrEqualTo(splits + 1);
        }
    }

    @Provide
    Arbitrary<Column> columns() {
        long firstMicro = LocalDateTime.of(1583, 1, 1, 0, 0).toEpochSecond(ZoneOffset.UTC) * 1_000_000;
        long lastMicro = LocalDateTime.of(9999, 12, 31, 23, 59, 59).toEpochSecond(ZoneOffset.UTC) * 1_000_000 + 999_999;
        return Arbitraries.oneOf(
                column("INTEGER", Arbitraries.integers()),
                column("BIGINT", Arbitraries.longs()),
                column(
                        "REAL",
                        Arbitraries.oneOf(
                                Arbitraries.integers().map(Float::intBitsToFloat),
                                Arbitraries.of(
                                        0f,
                                        -0f,
                                        0.1f,
                                        Float.MAX_VALUE,
                                        Float.MIN_VALUE,
                                        Float.NEGATIVE_INFINITY,
                                        Float.NaN))),
                column(
                        "DOUBLE PRECISION",
                        Arbitraries.oneOf(
                                Arbitraries.longs().map(Double::longBitsToDouble),
                                Arbitraries.of(
                                        0d, -0d, 0.1, -Double.MAX_VALUE, Double.MIN_VALUE, Double.POSITIVE_INFINITY))),
                column(
                        "TIMESTAMP(6)",
                        Arbitraries.longs()
                                .between(firstMicro, lastMicro)
                                .map(micros -> LocalDateTime.ofEpochSecond(
                                        Math.floorDiv(micros, 1_000_000),
                                        Math.floorMod(micros, 1_000_000) * 1000,
                                        ZoneOffset.UTC))),
                column(
                        "VARCHAR",
                        Arbitraries.strings().withChars("aAb '\"\\${}%-;\né世").ofMaxLength(4)));
    }

    /** Drawing from a small pool makes ties. */
    private static Arbitrary<Column> column(String type, Arbitrary<?> values) {
        return values.list()
                .ofMinSize(1)
                .ofMaxSize(20)
                .flatMap(pool -> Arbitraries.of(pool).injectNull(0.1).list().ofMaxSize(40))
                .map(drawn -> new Column(type, drawn));
    }

    private void load(Column column) throws SQLException {
        rig.load("DROP TABLE IF EXISTS t", "CREATE TABLE t (id INTEGER, v " + column.type() + ")");
        try (Connection connection = rig.server.backDoor();
                var insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?)")) {
            for (int i = 0; i < column.values().size(); i++) {
                insert.setInt(1, i + 1);
                insert.setObject(2, column.values().get(i));
                insert.execute();
            }
        }
    }

    /** Tiny batches, so that a small table has many positions. */
    private static final class Ids implements RowBatch {
        private final List<Object> sent;
        private final List<Object> held = new ArrayList<>();

        Ids(List<Object> sent) {
            this.sent = sent;
        }

        @Override
        public void add(Object[] row) {
            held.add(row[0]);
        }

        @Override
        public boolean isFull() {
            return held.size() >= 2;
        }

        @Override
        public boolean isOverfull() {
            return held.size() >= 4;
        }

        @Override
        public void sendTo(Receiver receiver) throws InterruptedException {
            sent.addAll(held);
            held.clear();
            receiver.accept(List.of());
        }

        @Override
        public void close() {}
    }
}
