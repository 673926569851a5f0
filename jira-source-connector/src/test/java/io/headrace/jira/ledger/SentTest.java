package io.headrace.jira.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.jira.ledger.Sent.Changes;
import io.headrace.jira.ledger.Sent.Rules;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;

class SentTest {
    private static final Rules MIRROR = new Rules(0, true, true, false);
    private static final Struct VALUE = new Struct(SchemaBuilder.struct().build());

    record Reading(List<Row> rows, Rules rules) {}

    @Property(seed = "1", tries = 2000)
    void underAnyRulesARepeatSendsNothingAndMirroringCatchesUp(
            @ForAll boolean ordinal, @ForAll("readings") List<Reading> readings) {
        Map<RowKey, Integer> topic = new HashMap<>();
        Sent sent = Sent.nothing(ordinal);
        for (Reading reading : readings) {
            sent = apply(sent.compare(reading.rows(), reading.rules()), topic);
            assertThat(sent.compare(reading.rows(), reading.rules()).isEmpty()).isTrue();
        }
        List<Row> last = readings.get(readings.size() - 1).rows();

        apply(sent.compare(last, MIRROR), topic);

        assertThat(topic).isEqualTo(last.stream().collect(Collectors.toMap(Row::key, Row::hash)));
    }

    @Test
    void aSeriesThatGrewSendsOnlyItsTail() {
        Sent sent = Sent.nothing(true).compare(rows(List.of(1, 2)), MIRROR).after();

        Changes changes = sent.compare(rows(List.of(1, 2, 3)), MIRROR);

        assertThat(changes.added()).map(Row::key).containsExactly(RowKey.of(2L));
        assertThat(changes.changed()).isEmpty();
    }

    @Provide
    Arbitrary<List<Reading>> readings() {
        Arbitrary<Boolean> flag = Arbitraries.of(true, false);
        return Combinators.combine(Arbitraries.integers().between(0, 2).list().ofMaxSize(4), flag, flag)
                .as((hashes, updates, tombstones) ->
                        new Reading(rows(hashes), new Rules(0, updates, updates && tombstones, false)))
                .list()
                .ofMinSize(1)
                .ofMaxSize(5);
    }

    private static Sent apply(Changes changes, Map<RowKey, Integer> topic) {
        Stream.concat(changes.added().stream(), changes.changed().stream())
                .forEach(row -> topic.put(row.key(), row.hash()));
        changes.removed().forEach(topic::remove);
        return changes.after();
    }

    private static List<Row> rows(List<Integer> hashes) {
        return IntStream.range(0, hashes.size())
                .mapToObj(index -> new Row(RowKey.of((long) index), VALUE, hashes.get(index), 0))
                .toList();
    }
}
