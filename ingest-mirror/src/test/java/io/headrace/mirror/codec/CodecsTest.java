package io.headrace.mirror.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.headrace.mirror.row.RowKey;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class CodecsTest {
    private static final long DAY_MILLIS = 86_400_000;

    @Provide
    Arbitrary<List<RowKey>> keys() {
        Arbitrary<Object> part = Arbitraries.oneOf(
                Arbitraries.longs(), Arbitraries.longs().between(0, 50), Arbitraries.of("", "1", "a", "é😀\0"));
        return part.list().ofMaxSize(3).map(RowKey::new).list().ofMaxSize(20);
    }

    @Property(seed = "1", tries = 300)
    void keysComeBackInAnyOrderAndOnlyWhole(@ForAll("keys") List<RowKey> keys) {
        Packer packer = new Packer();
        RowKeyCodec writing = new RowKeyCodec();
        packer.unsigned(keys.size());
        keys.forEach(key -> writing.pack(key, packer));
        byte[] bytes = packer.toBytes();
        Function<Unpacker, List<RowKey>> reader = unpacker -> {
            RowKeyCodec reading = new RowKeyCodec();
            return Stream.generate(() -> reading.unpack(unpacker))
                    .limit(unpacker.count())
                    .toList();
        };

        assertThat(Unpacker.readWhole(packer.toBase64(), reader)).isEqualTo(keys);
        for (int length : List.of(bytes.length - 1, bytes.length + 1)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Unpacker.readWhole(Arrays.copyOf(bytes, length), reader));
        }
    }

    @Property(seed = "1", tries = 500)
    void aValueOfAnySchemaComesBack(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Schema schema = schema(random, 3);
        Object value = value(schema, random);

        assertThat(copy(schema, value)).isEqualTo(value);
    }

    @Test
    void aBufferComesBackAsItsRemainingBytes() {
        ByteBuffer buffer = ByteBuffer.wrap(new byte[] {1, 2, 3}).position(1);

        assertThat(copy(Schema.BYTES_SCHEMA, buffer)).isEqualTo(new byte[] {2, 3});
        assertThat(buffer.remaining()).isEqualTo(2);
    }

    @Test
    void aFieldThatWasLeftToItsDefaultStaysSo() {
        Schema schema = SchemaBuilder.struct()
                .field("size", SchemaBuilder.int32().optional().defaultValue(7).build())
                .build();

        assertThat(copy(schema, new Struct(schema)))
                .isInstanceOfSatisfying(
                        Struct.class,
                        struct -> assertThat(struct.getWithoutDefault("size")).isNull());
    }

    private static @Nullable Object copy(Schema schema, @Nullable Object value) {
        Packer packer = new Packer();
        ValueCodec.pack(schema, value, packer);
        return Unpacker.readWhole(packer.toBytes(), unpacker -> new Object[] {ValueCodec.unpack(schema, unpacker)})[0];
    }

    /** Bytes are only in structs, since lists and maps would compare the arrays by identity. */
    private static Schema schema(SplittableRandom random, int depth) {
        List<SchemaBuilder> choices = new ArrayList<>(List.of(
                SchemaBuilder.int8(),
                SchemaBuilder.int16(),
                SchemaBuilder.int32(),
                SchemaBuilder.int64(),
                SchemaBuilder.float32(),
                SchemaBuilder.float64(),
                SchemaBuilder.bool(),
                SchemaBuilder.string(),
                Decimal.builder(2),
                Time.builder(),
                Timestamp.builder(),
                org.apache.kafka.connect.data.Date.builder()));
        if (depth > 0 && random.nextInt(4) > 0) {
            choices = List.of(
                    SchemaBuilder.array(schema(random, depth - 1)),
                    SchemaBuilder.map(schema(random, 0), schema(random, depth - 1)),
                    SchemaBuilder.struct()
                            .field("one", schema(random, depth - 1))
                            .field("bytes", Schema.OPTIONAL_BYTES_SCHEMA)
                            .field("two", schema(random, depth - 1)));
        }
        return choices.get(random.nextInt(choices.size())).optional().build();
    }

    private static @Nullable Object value(Schema schema, SplittableRandom random) {
        if (random.nextInt(8) == 0) {
            return null;
        }
        return switch (String.valueOf(schema.name())) {
            case Decimal.LOGICAL_NAME -> BigDecimal.valueOf(random.nextLong(), 2);
            case Time.LOGICAL_NAME -> date(random.nextLong(DAY_MILLIS));
            case Timestamp.LOGICAL_NAME -> date(random.nextLong() >> 20);
            case org.apache.kafka.connect.data.Date.LOGICAL_NAME -> date(random.nextInt(-9999, 99_999) * DAY_MILLIS);
            default -> plainValue(schema, random);
        };
    }

    private static Date date(long millis) {
        return Date.from(Instant.ofEpochMilli(millis));
    }

    private static Object plainValue(Schema schema, SplittableRandom random) {
        return switch (schema.type()) {
            case INT8 -> Byte.valueOf((byte) random.nextInt());
            case INT16 -> Short.valueOf((short) random.nextInt());
            case INT32 -> Integer.valueOf(random.nextInt());
            case INT64 -> Long.valueOf(random.nextLong());
            case FLOAT32 -> Float.valueOf(Float.intBitsToFloat(random.nextInt()));
            case FLOAT64 -> Double.valueOf(Double.longBitsToDouble(random.nextLong()));
            case BOOLEAN -> Boolean.valueOf(random.nextBoolean());
            case STRING -> "é😀\0".repeat(random.nextInt(40));
            case BYTES -> {
                byte[] bytes = new byte[random.nextInt(200)];
                random.nextBytes(bytes);
                yield bytes;
            }
            case ARRAY -> {
                List<@Nullable Object> list = new ArrayList<>();
                for (int left = random.nextInt(4); left > 0; left--) {
                    list.add(value(schema.valueSchema(), random));
                }
                yield list;
            }
            case MAP -> {
                Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
                for (int left = random.nextInt(4); left > 0; left--) {
                    map.put(value(schema.keySchema(), random), value(schema.valueSchema(), random));
                }
                yield map;
            }
            case STRUCT -> {
                Struct struct = new Struct(schema);
                schema.fields().forEach(field -> struct.put(field, value(field.schema(), random)));
                yield struct;
            }
        };
    }
}
