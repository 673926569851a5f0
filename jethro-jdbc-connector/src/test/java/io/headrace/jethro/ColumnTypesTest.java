package io.headrace.jethro;

import static io.headrace.jethro.SampleColumn.bytes;
import static io.headrace.jethro.SampleColumn.dates;
import static io.headrace.jethro.SampleColumn.decimals;
import static io.headrace.jethro.SampleColumn.doubles;
import static io.headrace.jethro.SampleColumn.floats;
import static io.headrace.jethro.SampleColumn.integers;
import static io.headrace.jethro.SampleColumn.listed;
import static io.headrace.jethro.SampleColumn.spelt;
import static io.headrace.jethro.SampleColumn.texts;
import static io.headrace.jethro.SampleColumn.times;
import static io.headrace.jethro.SampleColumn.timestamps;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Values of each real database arrive exactly, or the run fails naming their column. The JVM is not in UTC. */
class ColumnTypesTest {
    private static final long SEED = 20;
    private static final int ROWS = 40;
    private static final String UUID_TEXT = "123e4567-e89b-12d3-a456-426614174000";
    private static final long HOUR = 3_600_000_000L;

    @TempDir
    private static Path folder;

    @AutoClose
    private final Rig rig = new Rig();

    @ParameterizedTest
    @EnumSource
    void everyTypeArrivesExactly(TestDatabase database) {
        List<SampleColumn> columns = columnsOf(database);
        var random = new Random(SEED);
        List<List<SampleColumn.Value>> rows = new ArrayList<>();
        List<String> commands = new ArrayList<>();
        if (database == TestDatabase.MYSQL || database == TestDatabase.MARIADB) {
            commands.add("SET sql_mode = ''");
        }
        commands.add(IntStream.range(0, columns.size())
                .mapToObj(i -> "c" + i + " " + columns.get(i).type())
                .collect(joining(", ", "CREATE TABLE t (id INTEGER, ", ")")));
        for (int id = 0; id < ROWS; id++) {
            int row = id;
            rows.add(columns.stream()
                    .map(column -> row == ROWS - 1 ? new SampleColumn.Value("NULL", null) : column.at(row, random))
                    .toList());
            commands.add(rows.get(id).stream()
                    .map(SampleColumn.Value::sql)
                    .collect(joining(", ", "INSERT INTO t VALUES (" + id + ", ", ")")));
        }

        database.fill(rig, folder, commands.toArray(String[]::new))
                .splitBy("id", 3)
                .run();

        assertThat(rig.records()).hasSize(ROWS);
        var softly = new SoftAssertions();
        for (var record : rig.records()) {
            var struct = (Struct) record.value();
            List<Object> fields =
                    struct.schema().fields().stream().map(struct::get).toList();
            List<SampleColumn.Value> stored = rows.get(((Number) fields.get(0)).intValue());
            for (int i = 0; i < columns.size(); i++) {
                softly.assertThat(fields.get(i + 1))
                        .as("%s %s", columns.get(i).type(), stored.get(i).sql())
                        .isEqualTo(stored.get(i).field());
            }
        }
        softly.assertAll();
    }

    private static List<SampleColumn> columnsOf(TestDatabase database) {
        return switch (database) {
            case MYSQL, MARIADB ->
                List.of(
                        integers("TINYINT(1)", 8, true, BigInteger::intValue),
                        integers("TINYINT UNSIGNED", 8, false, BigInteger::intValue),
                        integers("SMALLINT UNSIGNED", 16, false, BigInteger::intValue),
                        integers("MEDIUMINT UNSIGNED", 24, false, BigInteger::intValue),
                        integers("INT", 32, true, BigInteger::intValue),
                        integers("INT UNSIGNED", 32, false, BigInteger::longValue),
                        integers("INT ZEROFILL", 32, false, BigInteger::longValue),
                        integers("BIGINT", 64, true, BigInteger::longValue),
                        integers("BIGINT UNSIGNED", 64, false, BigDecimal::new),
                        decimals(65, 30),
                        floats("FLOAT", number -> number),
                        doubles("DOUBLE"),
                        texts("VARCHAR(20)"),
                        texts("LONGTEXT"),
                        bytes("BLOB", "X'%s'"),
                        bytes("VARBINARY(8)", "X'%s'"),
                        dates().with("'0000-00-00'", null),
                        times("TIME(6)")
                                .with(
                                        "'100:00:00'",
                                        100 * HOUR,
                                        "'-838:00:00'",
                                        -838 * HOUR,
                                        "'-00:00:01.5'",
                                        -1_500_000L),
                        timestamps("DATETIME(6)", "").with("'0000-00-00'", null),
                        listed("TIMESTAMP NULL", "'1970-01-01 10:00:00'", HOUR, "'0000-00-00'", null),
                        listed("YEAR", "1901", 1901, "2155", 2155, "0", 0),
                        listed("BIT(1)", "0", false, "1", true),
                        listed("BIT(9)", "257", new byte[] {1, 1}),
                        spelt("ENUM('b', 'a')", "a"),
                        spelt("SET('a', 'b')", "a,b"),
                        spelt("JSON", "{\"a\": 1}"));
            case POSTGRESQL ->
                List.of(
                        listed("boolean", "true", true, "false", false),
                        integers("smallint", 16, true, BigInteger::intValue),
                        integers("integer", 32, true, BigInteger::intValue),
                        integers("bigint", 64, true, BigInteger::longValue),
                        integers("oid", 32, false, BigInteger::longValue),
                        decimals(100, 40),
                        spelt("numeric", "NaN", "Infinity", "-Infinity", "1.50", "0.0000000001"),
                        floats("real", number -> number).with("'NaN'", Float.NaN),
                        doubles("float8").with("'-Infinity'", Double.NEGATIVE_INFINITY),
                        texts("text"),
                        bytes("bytea", "'\\x%s'"),
                        dates().with("'infinity'", Date.from(Instant.EPOCH.plus(Duration.ofDays(Integer.MAX_VALUE)))),
                        times("time").with("'24:00:00'", 24 * HOUR),
                        timestamps("timestamp", "").with("'infinity'", Long.MAX_VALUE),
                        timestamps("timestamptz", "+00").with("'-infinity'", Long.MIN_VALUE),
                        spelt("timetz", "01:02:03+02"),
                        spelt("uuid", UUID_TEXT),
                        spelt("jsonb", "{\"a\": 1}"),
                        spelt("xml", "<a/>"),
                        spelt("interval", "1 mon 00:00:01"),
                        spelt("inet", "127.0.0.1"),
                        listed("bit(1)", "'1'", true),
                        spelt("bit(3)", "101"),
                        spelt("varbit", "1"),
                        spelt("int[]", "{1,NULL}", "{{1,2},{3,4}}", "[0:1]={1,2}", "{}"),
                        spelt("text[]", "{a,\"b,c\",\"NULL\"}"),
                        spelt("float8[]", "{0.1,NaN}"),
                        spelt("numeric[]", "{1.50}"),
                        spelt("timestamptz[]", "{\"2026-03-08 02:30:00+00\"}"),
                        spelt("uuid[]", "{" + UUID_TEXT + "}"),
                        spelt("int4range", "[1,5)"),
                        spelt("point", "(1,2.5)"),
                        spelt("tsvector", "'a' 'b'"));
            case SQLITE ->
                List.of(
                        integers("INTEGER", 64, true, BigInteger::longValue).with("1799059806272", 1_799_059_806_272L),
                        integers("TINYINT", 64, true, BigInteger::longValue),
                        listed("REAL", "52.520008123", 52.520008123, "1", 1.0, "9e999", Double.POSITIVE_INFINITY),
                        texts("TEXT"),
                        bytes("BLOB", "X'%s'"),
                        listed("BOOLEAN", "1", true, "0", false),
                        listed("DECIMAL(10, 2)", "1", "1", "1.239", "1.239"),
                        listed("", "1", "1", "'a'", "a", "0.5", "0.5"),
                        spelt("DATETIME", "2026-03-08 02:30:00", "2026-03-08T02:30:00+09:00")
                                .with("1799059806272", "1799059806272"));
            case DUCKDB ->
                List.of(
                        listed("BOOLEAN", "true", true),
                        integers("TINYINT", 8, true, BigInteger::intValue),
                        integers("UTINYINT", 8, false, BigInteger::intValue),
                        integers("USMALLINT", 16, false, BigInteger::intValue),
                        integers("INTEGER", 32, true, BigInteger::intValue),
                        integers("UINTEGER", 32, false, BigInteger::longValue),
                        integers("BIGINT", 64, true, BigInteger::longValue),
                        integers("UBIGINT", 64, false, BigDecimal::new),
                        integers("HUGEINT", 128, true, BigDecimal::new),
                        integers("UHUGEINT", 128, false, BigDecimal::new),
                        decimals(38, 10),
                        floats("FLOAT", number -> number),
                        doubles("DOUBLE"),
                        texts("VARCHAR"),
                        bytes("BLOB", "unhex('%s')"),
                        dates(),
                        times("TIME"),
                        timestamps("TIMESTAMP", "").with("'infinity'", Long.MAX_VALUE),
                        timestamps("TIMESTAMPTZ", "+00"),
                        listed("TIMESTAMP_S", "'1969-12-31 23:00:00'", -HOUR),
                        listed("TIMESTAMP_MS", "'1969-12-31 23:59:59.999'", -1000L),
                        listed("TIMESTAMP_NS", "'2026-03-08 02:30:00.000000001'", "2026-03-08T02:30:00.000000001Z"),
                        spelt("UUID", UUID_TEXT),
                        spelt("JSON", "{\"a\": 1}"),
                        spelt("INTERVAL", "1 day"),
                        spelt("ENUM('a')", "a"),
                        spelt("BIT", "101"),
                        spelt("VARCHAR[]", "['a, b', NULL]"),
                        spelt("STRUCT(a INTEGER)", "{'a': 1}"));
            case H2 ->
                List.of(
                        listed("BOOLEAN", "true", true),
                        integers("TINYINT", 8, true, BigInteger::intValue),
                        integers("INTEGER", 32, true, BigInteger::intValue),
                        integers("BIGINT", 64, true, BigInteger::longValue),
                        decimals(100, 40),
                        spelt("DECFLOAT", "1.25", "1000", "NaN", "-Infinity"),
                        floats("REAL", number -> number),
                        doubles("DOUBLE PRECISION"),
                        texts("VARCHAR"),
                        texts("CLOB"),
                        bytes("BLOB", "X'%s'"),
                        dates(),
                        times("TIME(6)"),
                        timestamps("TIMESTAMP", ""),
                        timestamps("TIMESTAMP WITH TIME ZONE", "+00"),
                        spelt("UUID", UUID_TEXT),
                        spelt("ENUM('a')", "a"),
                        listed("VARCHAR ARRAY", "ARRAY['a,\"b', NULL]", "{\"a,\\\"b\",NULL}"),
                        listed("INTEGER ARRAY ARRAY", "ARRAY[ARRAY[1]]", "{{\"1\"}}"));
            case DERBY ->
                List.of(
                        listed("BOOLEAN", "true", true),
                        integers("SMALLINT", 16, true, BigInteger::longValue),
                        integers("INTEGER", 32, true, BigInteger::longValue),
                        integers("BIGINT", 64, true, BigInteger::longValue),
                        decimals(31, 10),
                        floats("REAL", Float::doubleValue),
                        doubles("DOUBLE"),
                        texts("VARCHAR(20)"),
                        texts("CLOB"),
                        bytes("VARCHAR(8) FOR BIT DATA", "X'%s'"),
                        dates(),
                        listed("TIME", "'02:00:00'", 2 * HOUR),
                        timestamps("TIMESTAMP", "", Instant::toString)
                                .with("'2026-01-01 00:00:00.000000001'", "2026-01-01T00:00:00.000000001Z"));
        };
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            POSTGRESQL | numeric(5, 2) | 'NaN'
            POSTGRESQL | timestamp     | '294276-01-01'
            MYSQL      | DATE          | '2020-00-15'
            MARIADB    | DATETIME      | '2020-00-15'
            SQLITE     | INTEGER       | 1.5
            SQLITE     | REAL          | 'n/a'
            SQLITE     | BOOLEAN       | 5
            SQLITE     | TEXT          | X'ff'
            DUCKDB     | TIME          | '24:00:00'
            H2         | TIMESTAMP(9)  | '2026-01-01 00:00:00.000000001'
            H2         | DATE          | '99999999-01-01'
            """)
    void aValueThatNoFieldHoldsIsNamed(TestDatabase database, String type, String value) {
        database.fill(rig, folder, "CREATE TABLE t (odd " + type + ")", "INSERT INTO t VALUES (" + value + ")");

        assertThat(rig.failure()).containsIgnoringCase("Column odd").containsIgnoringCase("cast the column");
        assertThat(rig.records()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            MYSQL   | FLOAT       | 0.1), (0.2), (0.3
            MYSQL   | VARCHAR(9)  | 'a\\\\'), ('b\\\\'), ('c'
            MARIADB | DATETIME(6) | '2026-03-08 02:30:00'), ('2026-03-08 02:30:00.000001'), ('2026-03-08 03:00:00'
            SQLITE  | DATETIME    | '2026-03-08 02:30:00'), ('2026-03-08T01:00:00'), (5
            DUCKDB  | TIMESTAMPTZ | '2026-11-01 08:30:00Z'), ('2026-11-01 09:30:00Z'), ('2026-11-01 10:30:00Z'
            DUCKDB  | FLOAT       | 0.1), (0.2), (0.3
            DERBY   | TIMESTAMP   | '2026-03-08 01:30:00'), ('2026-03-08 01:30:00.000000001'), ('2026-03-08 03:00:00'
            DERBY   | DOUBLE      | -1E300), (0.1), (1E300
            """)
    void cutsAreWrittenAsTheDatabaseReadsThem(TestDatabase database, String type, String values) {
        database.fill(rig, folder, "CREATE TABLE t (v " + type + ")", "INSERT INTO t VALUES (" + values + ")");

        assertThat(rig.splitBy("v", 3).run().lastRun())
                .containsAllEntriesOf(Map.of("rows.0", "1", "rows.1", "1", "rows.2", "1"));
    }

    @Test
    void noCutIsMadeInTheHourThatAnUnknownDatabaseMayShift() {
        TestDatabase.DERBY.fill(
                rig,
                folder,
                "CREATE TABLE t (v TIMESTAMP)",
                "INSERT INTO t VALUES '2026-03-08 02:30:00', '2026-03-08 03:45:00', '2026-03-08 04:00:00'");

        assertThat(rig.splitBy("v", 2).run().lastRun())
                .containsEntry("rows.0", "2")
                .containsEntry("rows.1", "1");
    }

    @ParameterizedTest
    @EnumSource
    void anIncrementalRunSendsOnlyNewRows(TestDatabase database) {
        database.fill(rig, folder, "CREATE TABLE t (id INTEGER)", "INSERT INTO t VALUES (1), (2), (3)")
                .set("incremental.column", "id")
                .splitBy("id", 2)
                .trigger("1");
        rig.set("action.command", "INSERT INTO t VALUES (4)").trigger("2");

        assertThat(rig.records())
                .extracting(record -> record.value().toString().toLowerCase(Locale.ROOT))
                .containsExactlyInAnyOrder("struct{id=1}", "struct{id=2}", "struct{id=3}", "struct{id=4}");
    }

    @Test
    void aZeroDateInTheSplitColumnLosesNoRow() {
        TestDatabase.MYSQL.fill(
                rig,
                folder,
                "CREATE TABLE t (id INT, v DATE)",
                "INSERT INTO t VALUES (1, '0000-00-00'), (2, '2026-01-01'), (3, '2026-01-02')");

        assertThat(rig.splitBy("v", 3).run().column("id")).containsExactlyInAnyOrder(1, 2, 3);
    }

    @Test
    void namesInOtherScriptsAreDistinctWhereverTheyStand() {
        TestDatabase.H2
                .fill(rig, folder, "CREATE TABLE t AS SELECT 1 \"цена\", 2 \"价格\"")
                .trigger("1");
        rig.set("import.query", "SELECT \"价格\", \"цена\" FROM t").trigger("2");

        List<Field> fields = rig.records().get(0).valueSchema().fields();
        assertThat(fields)
                .extracting(field -> field.schema().parameters().get("headrace.column"))
                .containsExactly("цена", "价格");
        assertThat(rig.column(fields.get(0).name())).containsExactly(1, 1);
        assertThat(rig.column(fields.get(1).name())).containsExactly(2, 2);
    }
}
