package io.headrace.mirror.row;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.time.DayOfWeek;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The values are those of release 0.1.0. Offsets hold them, so any other would send every row again. */
class StoredHashesTest {
    private static final Schema SCHEMA = SchemaBuilder.struct()
            .name("a.Row")
            .field("id", Schema.INT64_SCHEMA)
            .field("name", Schema.OPTIONAL_STRING_SCHEMA)
            .field(
                    "warnings",
                    SchemaBuilder.array(Schema.STRING_SCHEMA).optional().build())
            .build();

    static Stream<Arguments> hashes() {
        return Stream.of(
                arguments(null, 70753682),
                arguments("", 1901760449),
                arguments("Aa", -667232149),
                arguments("BB", 612984307),
                arguments("four", -285147852),
                arguments("naïve 😀 text", 410259099),
                arguments(0L, 1754036321),
                arguments(10001L, 1403126684),
                arguments(-5, 260655127),
                arguments((short) 3, 1219473533),
                arguments(1.5, -369409300),
                arguments(0.25f, -607631091),
                arguments(true, -1330749135),
                arguments(false, 1754036321),
                arguments(Date.from(Instant.ofEpochMilli(1700000000123L)), -1433153911),
                arguments(DayOfWeek.MONDAY, -1902085540),
                arguments(List.of(), 1754036321),
                arguments(List.of("a", 1L), 965967812),
                arguments(seven(), 821693019),
                arguments(SCHEMA, -1591407580));
    }

    @ParameterizedTest
    @MethodSource("hashes")
    void eachTypeKeepsItsHash(Object value, int hash) {
        assertThat(new Fingerprint().add(value).value()).isEqualTo(hash);
    }

    @Test
    void aRunOfValuesKeepsItsHash() {
        assertThat(Fingerprint.of()).isEqualTo(-549180126);
        assertThat(Fingerprint.of("a", 1L, true)).isEqualTo(1855897078);
    }

    @Test
    void aRowKeepsItsHash() {
        assertThat(Row.of(RowKey.of(7L), seven()).hash()).isEqualTo(821693019);
        assertThat(Row.of(RowKey.of(7L), seven(), Set.of("warnings")).hash()).isEqualTo(-2101130516);
        assertThat(Row.of(RowKey.EMPTY, seven().put("warnings", null)).hash()).isEqualTo(-2101130516);
    }

    @Test
    void keysKeepTheirOrder() {
        assertThat(List.of(
                        RowKey.EMPTY,
                        RowKey.of(-1L),
                        RowKey.of(2L),
                        RowKey.of(2L, 9L),
                        RowKey.of(2L, "1"),
                        RowKey.of(10L),
                        RowKey.of(""),
                        RowKey.of("10"),
                        RowKey.of("2"),
                        RowKey.of("Z"),
                        RowKey.of("a"),
                        RowKey.of("a", 1L),
                        RowKey.of("é")))
                .isSorted();
    }

    private static Struct seven() {
        return new Struct(SCHEMA).put("id", 7L).put("name", "Seven").put("warnings", List.of("odd"));
    }
}
