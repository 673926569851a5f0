package io.headrace.jethro;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A driver never holds a whole result, nor thousands of wide rows. */
class StreamingTest {
    @TempDir
    private static Path folder;

    @AutoClose
    private final Rig rig = new Rig();

    /** Each query fails at its last row, so a driver that fetches it all at once gives no row. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            POSTGRESQL | SELECT repeat('x', 320000) v, 1 / (60 - n) w FROM generate_series(1, 60) n
            MYSQL      | WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 100) SELECT 18446744073709541616 + a.n * b.n AS w FROM r a, r b
            MARIADB    | WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 100) SELECT 18446744073709541616 + a.n * b.n AS w FROM r a, r b
            DUCKDB     | SELECT CASE WHEN range = 50000 THEN error('out of range') END w, range::HUGEINT a, range::HUGEINT b, range::HUGEINT c FROM range(50001)
            SQLITE     | WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 5000) SELECT abs(-9223372036854770808 - n) w FROM r
            H2         | SELECT 1 / (5000 - x) w FROM SYSTEM_RANGE(1, 5000)
            """)
    void rowsArriveBeforeTheLastIsRead(TestDatabase database, String query) {
        database.fill(rig, folder).set("import.query", query);

        assertThat(rig.failure()).containsPattern("(?i)division by zero|out of range|overflow|part of the way");
        assertThat(rig.records()).isNotEmpty();
    }

    @Test
    void aFetchOfWideRowsAfterNarrowOnesIsGivenUpAndMadeSmaller() {
        TestDatabase.POSTGRESQL
                .fill(
                        rig,
                        folder,
                        "CREATE TABLE t (id int PRIMARY KEY, v text)",
                        "INSERT INTO t SELECT n, repeat('x', CASE WHEN n > 100 THEN 10000 ELSE 1 END) FROM generate_series(1, 600) n")
                .onUrl(rig.settings.get("jdbc.url") + "?maxResultBuffer=2M")
                .splitBy("id", 1);

        assertThat(rig.run().column("id").stream().distinct()).containsExactlyElementsOf(Rig.ids(600));
    }
}
