package io.headrace.jira.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.apicurio.registry.utils.converter.avro.AvroData;
import io.headrace.mirror.row.Row;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.json.JsonConverter;

/** Sends structs through the usual converters and back. */
public final class RoundTrip {
    private static final AvroData AVRO = new AvroData(100);
    private static final JsonConverter JSON = new JsonConverter();

    static {
        JSON.configure(Map.of("schemas.enable", true), false);
    }

    private RoundTrip() {}

    /** Also checks the row's size bound. */
    public static void assertSurvives(Row row) {
        assertThat(assertSurvivesAndMeasure(row.value())).isLessThanOrEqualTo(row.bytes());
    }

    public static void assertSurvives(Struct value) {
        assertSurvivesAndMeasure(value);
    }

    public static byte[] json(Struct value) {
        return JSON.fromConnectData("topic", value.schema(), value);
    }

    public static Schema avroSchema(org.apache.kafka.connect.data.Schema schema) {
        return AVRO.fromConnectSchema(schema);
    }

    private static int assertSurvivesAndMeasure(Struct value) {
        byte[] json = json(value);
        assertThat(JSON.toConnectData("topic", json).value()).isEqualTo(value);
        // Compared without the schemas, to which Avro adds parameters of its own.
        assertThat(plain(throughAvro(value))).isEqualTo(plain(value));
        return json.length;
    }

    private static Object throughAvro(Struct value) {
        Schema schema = avroSchema(value.schema());
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            BinaryEncoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
            new GenericDatumWriter<>(schema).write(AVRO.fromConnectData(value.schema(), value), encoder);
            Object read = new GenericDatumReader<>(schema)
                    .read(null, DecoderFactory.get().binaryDecoder(bytes.toByteArray(), null));
            return AVRO.toConnectData(schema, read).value();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Structs as maps of their fields, nulls included. */
    public static Object plain(Object value) {
        if (value instanceof Struct struct) {
            Map<String, Object> fields = new LinkedHashMap<>();
            for (Field field : struct.schema().fields()) {
                fields.put(field.name(), plain(struct.get(field)));
            }
            return fields;
        }
        return value instanceof List<?> list
                ? list.stream().map(RoundTrip::plain).toList()
                : value;
    }
}
