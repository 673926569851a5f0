package io.headrace.mirror.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;

/** What holds for keyed rows and for a series alike. */
class SentTest {
    private static final Schema VALUE =
            SchemaBuilder.struct().field("value", Schema.INT32_SCHEMA).build();
    private static final Rules MIRROR = new Rules(77, true, true, row -> false);
    private static final Rules ONCE = new Rules(77, false, false, row -> false);

    @Property(seed = "1", tries = 300)
    void theChangesMakeTheTopicEqualAndThenNothingDiffers(@ForAll long seed, @ForAll boolean ordinal) {
        SplittableRandom random = new SplittableRandom(seed);
        Map<RowKey, Row> topic = new HashMap<>();
        Sent sent = Sent.nothing(ordinal);
        for (int round = 0; round < 8; round++) {
            List<Row> rows = rows(random, ordinal);
            List<Change> changes = sent.compare(rows, MIRROR);
            apply(changes, topic);
            sent = sent.after(changes);

            assertThat(topic.values()).containsExactlyInAnyOrderElementsOf(rows);
            assertThat(sent.compare(rows, MIRROR)).isEmpty();
            assertThat(sent.isEmpty()).isEqualTo(rows.isEmpty());
        }
    }

    @Property(seed = "1", tries = 500)
    void marksAccountForWhateverPartWasSent(@ForAll long seed, @ForAll boolean ordinal) {
        SplittableRandom random = new SplittableRandom(seed);
        Map<RowKey, Row> topic = new HashMap<>();
        Sent sent = Sent.nothing(ordinal);
        for (int round = 0; round < 6; round++) {
            List<Change> changes = sent.compare(rows(random, ordinal), MIRROR);
            apply(changes.subList(0, random.nextInt(changes.size() + 1)), topic);
            sent = sent.marking(changes, RowMark.CHANGING).map(RowMark::inherited);
            if (random.nextBoolean()) {
                List<Row> rows = rows(random, ordinal);
                List<Change> mending = sent.compare(rows, MIRROR);
                apply(mending, topic);
                sent = sent.after(mending);

                assertThat(topic.values()).containsExactlyInAnyOrderElementsOf(rows);
            }
        }
    }

    @Property(seed = "1", tries = 200)
    void withoutUpdatesOnlyNewKeysGoUntilRowsAreExposed(@ForAll long seed, @ForAll boolean ordinal) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Row> first = rows(random, ordinal);
        List<Row> second = rows(random, ordinal);
        Map<RowKey, Row> topic = new HashMap<>();
        List<Change> load = Sent.nothing(ordinal).compare(first, ONCE);
        apply(load, topic);
        Sent sent = Sent.nothing(ordinal).after(load);

        assertThat(sent.compare(second, ONCE).stream().map(Change::row).toList())
                .isEqualTo(second.stream()
                        .filter(row -> !topic.containsKey(row.key()))
                        .toList());

        apply(sent.map(RowMark.EXPOSED::over).compare(second, ONCE), topic);
        assertThat(topic.values()).containsExactlyInAnyOrderElementsOf(second);
    }

    private static List<Row> rows(SplittableRandom random, boolean ordinal) {
        return LongStream.range(0, random.nextInt(6))
                .filter(place -> ordinal || random.nextInt(4) > 0)
                .mapToObj(place -> Row.of(RowKey.of(place), new Struct(VALUE).put("value", random.nextInt(5) / 4)))
                .toList();
    }

    private static void apply(List<Change> changes, Map<RowKey, Row> topic) {
        changes.forEach(change -> topic.compute(change.key(), (key, old) -> change.row()));
    }
}
