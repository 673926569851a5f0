package io.headrace.jethro.run;

import static net.jqwik.api.Combinators.combine;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jethro.ReleasedHistory;
import io.headrace.jethro.lineage.Lineage;
import io.headrace.jethro.lineage.Lineage.InputColumn;
import io.headrace.jethro.split.Plan;
import io.headrace.jethro.split.SeenRows;
import io.headrace.jethro.split.SplitPosition;
import io.headrace.jethro.split.Watermark;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.kafka.connect.errors.ConnectException;

class OffsetCodecTest {
    private static final Arbitrary<String> TEXT =
            Arbitraries.strings().all().withChars("\"\\\n'").ofMaxLength(6);
    private static final Arbitrary<String> TEXT_OR_NULL = TEXT.injectNull(0.3);
    private static final Arbitrary<List<String>> TEXTS = TEXT.list().ofMaxSize(3);
    private static final Arbitrary<Boolean> FLAG = Arbitraries.of(true, false);

    @Property(tries = 300, seed = "1")
    void aRunSurvivesStorage(@ForAll("runs") Run run) {
        assertThat(RunOffset.CODEC.decode(RunOffset.CODEC.encode(run))).contains(run);
    }

    @Property(tries = 300, seed = "2")
    void aSplitSurvivesStorage(@ForAll("splits") SplitState split) {
        assertThat(SplitOffset.CODEC.decode(SplitOffset.CODEC.encode(split))).contains(split);
    }

    @Property(tries = 30, seed = "3")
    void aMissingOrMistypedFieldIsRefused(@ForAll("runs") Run run, @ForAll("splits") SplitState split)
            throws IOException {
        assertDamageIsRefused(RunOffset.CODEC, run);
        assertDamageIsRefused(SplitOffset.CODEC, split);
    }

    @Example
    void textThatIsNoStateIsRefused() {
        for (String state : List.of("", "null", "[]", "{", "7")) {
            assertRefused(RunOffset.CODEC, state);
        }
    }

    @Example
    void releasedOffsetsAreWrittenBackUnchanged() throws IOException {
        List<ReleasedHistory.Write> writes = ReleasedHistory.names().stream()
                .flatMap(name -> ReleasedHistory.read(name).writes().stream())
                .filter(write -> !write.key().containsKey("runner"))
                .toList();

        assertThat(writes).isNotEmpty().allSatisfy(write -> {
            OffsetCodec<?> codec = write.key().equals(RunOffset.KEY) ? RunOffset.CODEC : SplitOffset.CODEC;
            assertThat(rewritten(codec, write.offset())).isEqualTo(write.offset());
        });
    }

    private static <T> Map<String, Object> rewritten(OffsetCodec<T> codec, Map<String, Object> offset) {
        return codec.encode(codec.decode(offset).orElseThrow());
    }

    private static <T> void assertDamageIsRefused(OffsetCodec<T> codec, T value) throws IOException {
        JsonNode state =
                new ObjectMapper().readTree((String) codec.encode(value).get("state"));
        for (ObjectNode object : objectsIn(state)) {
            boolean isRowsBySplit = object.equals(state.at("/imported/rows"));
            for (String name : object.propertyStream().map(Map.Entry::getKey).toList()) {
                JsonNode intact = object.get(name);
                object.put(name, 0.5);
                assertRefused(codec, state.toString());
                object.remove(name);
                if (!isRowsBySplit
                        && !List.of("digest", "snapshot", "sent", "seen", "others")
                                .contains(name)) {
                    assertRefused(codec, state.toString());
                }
                object.set(name, intact);
            }
        }
    }

    private static List<ObjectNode> objectsIn(JsonNode json) {
        List<ObjectNode> objects = new ArrayList<>();
        if (json instanceof ObjectNode object) {
            objects.add(object);
        }
        json.forEach(child -> objects.addAll(objectsIn(child)));
        return objects;
    }

    private static void assertRefused(OffsetCodec<?> codec, String state) {
        assertThatThrownBy(() -> codec.decode(Map.of("version", 1L, "state", state)), "%s", state)
                .isInstanceOf(ConnectException.class)
                .hasMessageContaining("delete the connector's offsets");
    }

    @Provide
    Arbitrary<SplitState> splits() {
        Arbitrary<SplitPosition> positions = combine(
                        TEXT_OR_NULL,
                        Arbitraries.longs(),
                        FLAG,
                        Arbitraries.longs().injectNull(0.3),
                        TEXT_OR_NULL)
                .as(SplitPosition::new);
        return combine(TEXT, Arbitraries.integers(), positions, TEXT_OR_NULL).as(SplitState::new);
    }

    @Provide
    Arbitrary<Run> runs() {
        Arbitrary<SeenRows> seen = combine(
                        TEXT,
                        combine(TEXT, Arbitraries.longs())
                                .as(SeenRows.Range::new)
                                .list()
                                .ofMaxSize(2),
                        Arbitraries.longs(),
                        TEXT,
                        Arbitraries.longs().map(Instant::ofEpochMilli))
                .as(SeenRows::new)
                .injectNull(0.3);
        Function<Arbitrary<List<Watermark>>, Arbitrary<Watermark>> beside = others ->
                combine(TEXT, TEXT_OR_NULL, Arbitraries.longs(), seen, others).as(Watermark::new);
        Arbitrary<Watermark> watermarks = beside.apply(
                        beside.apply(Arbitraries.just(List.of())).list().ofMaxSize(2))
                .injectNull(0.3);
        Arbitrary<Plan> plans = combine(TEXT, TEXT, TEXTS, TEXTS, TEXTS, FLAG, Arbitraries.longs(), watermarks)
                .as((id, settings, window, bounds, cuts, ordered, rows, watermark) ->
                        new Plan(id, settings, window, bounds, cuts, ordered, rows, watermark, id));
        Arbitrary<List<InputColumn>> inputs = combine(TEXT, TEXT, Arbitraries.of(Lineage.Use.class))
                .as(InputColumn::new)
                .list()
                .ofMaxSize(2);
        Arbitrary<Lineage> lineages = combine(
                        TEXTS,
                        combine(TEXT, TEXT, inputs)
                                .as(Lineage.Field::new)
                                .list()
                                .ofMaxSize(2),
                        inputs)
                .as(Lineage::new);
        Arbitrary<Map<String, Long>> rows =
                Arbitraries.maps(TEXT, Arbitraries.longs()).ofMaxSize(3);
        return combine(
                        combine(TEXT, TEXT, TEXT, Arbitraries.integers()).as(Run.Identity::new),
                        Arbitraries.of(Run.Step.class),
                        combine(plans.injectNull(0.3), lineages.injectNull(0.3), rows)
                                .as(Run.Import::new),
                        TEXT_OR_NULL,
                        combine(TEXT, TEXT).as(Run.Failure::new).injectNull(0.5),
                        watermarks)
                .as(Run::new);
    }
}
