package io.headrace.mirror.codec;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;
import org.jspecify.annotations.Nullable;

/** Packs a Connect value by its schema, in a fraction of the heap that it takes as objects. It is never stored. */
public final class ValueCodec {
    private ValueCodec() {}

    @SuppressWarnings("JavaUtilDate") // Connect's type, whose JDBC subclasses lack toInstant.
    public static void pack(Schema schema, @Nullable Object value, Packer packer) {
        packer.unsigned(value == null ? 0 : 1);
        if (value instanceof String text) {
            packer.text(text);
        } else if (value instanceof Struct struct) {
            schema.fields().forEach(field -> pack(field.schema(), struct.getWithoutDefault(field.name()), packer));
        } else if (value instanceof List<?> list) {
            packer.unsigned(list.size());
            list.forEach(element -> pack(schema.valueSchema(), element, packer));
        } else if (value instanceof Map<?, ?> map) {
            packer.unsigned(map.size());
            map.forEach((key, element) -> {
                pack(schema.keySchema(), key, packer);
                pack(schema.valueSchema(), element, packer);
            });
        } else if (value instanceof Date date) {
            packer.signed(date.getTime());
        } else if (value instanceof BigDecimal decimal) {
            packer.text(decimal.toString());
        } else if (value instanceof Double || value instanceof Float) {
            packer.signed(Double.doubleToRawLongBits(((Number) value).doubleValue()));
        } else if (value instanceof Number number) {
            packer.signed(number.longValue());
        } else if (value instanceof Boolean flag) {
            packer.unsigned(flag ? 1 : 0);
        } else if (value != null) {
            packer.bytes(value instanceof ByteBuffer buffer ? Utils.toArray(buffer) : (byte[]) value);
        }
    }

    public static @Nullable Object unpack(Schema schema, Unpacker unpacker) {
        if (unpacker.unsigned() == 0) {
            return null;
        }
        return switch (Objects.toString(schema.name(), "")) {
            case Timestamp.LOGICAL_NAME, Time.LOGICAL_NAME, org.apache.kafka.connect.data.Date.LOGICAL_NAME ->
                Date.from(Instant.ofEpochMilli(unpacker.signed()));
            case Decimal.LOGICAL_NAME -> new BigDecimal(unpacker.text());
            default -> unpackPlain(schema, unpacker);
        };
    }

    private static Object unpackPlain(Schema schema, Unpacker unpacker) {
        return switch (schema.type()) {
            case STRING -> unpacker.text();
            case INT8 -> Byte.valueOf((byte) unpacker.signed());
            case INT16 -> Short.valueOf((short) unpacker.signed());
            case INT32 -> Integer.valueOf((int) unpacker.signed());
            case INT64 -> Long.valueOf(unpacker.signed());
            case FLOAT32 -> Float.valueOf((float) Double.longBitsToDouble(unpacker.signed()));
            case FLOAT64 -> Double.valueOf(Double.longBitsToDouble(unpacker.signed()));
            case BOOLEAN -> Boolean.valueOf(unpacker.unsigned() == 1);
            case BYTES -> unpacker.bytes();
            case ARRAY ->
                IntStream.range(0, unpacker.count())
                        .mapToObj(index -> unpack(schema.valueSchema(), unpacker))
                        .toList();
            case MAP -> {
                Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
                for (int left = unpacker.count(); left > 0; left--) {
                    map.put(unpack(schema.keySchema(), unpacker), unpack(schema.valueSchema(), unpacker));
                }
                yield map;
            }
            case STRUCT -> {
                Struct struct = new Struct(schema);
                for (Field field : schema.fields()) {
                    Object value = unpack(field.schema(), unpacker);
                    if (value != null) {
                        struct.put(field, value);
                    }
                }
                yield struct;
            }
        };
    }
}
