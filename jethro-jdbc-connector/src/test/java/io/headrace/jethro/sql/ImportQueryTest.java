package io.headrace.jethro.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.headrace.ingest.Parameters;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImportQueryTest {
    @Property(tries = 300, seed = "5")
    void nothingInsideTextIsTakenForSql(@ForAll("hostile") String text) {
        String literal = "'" + text.replace("'", "''") + "'";

        ImportQuery query =
                ImportQuery.parse("SELECT a, " + literal + " FROM t WHERE b = " + literal + " AND c = ${p};");
        Select select = query.bind(new Parameters(Map.of("p", text)), SqlDialect.H2);

        assertThat(query.hasConditions() || query.limitsRows()).isFalse();
        assertThat(select)
                .isEqualTo(new Select(
                        List.of("a", literal),
                        "t",
                        List.of("(b = " + literal + " AND c = " + literal + ")"),
                        "",
                        false,
                        SqlDialect.H2));
    }

    @Provide
    Arbitrary<String> hostile() {
        return Arbitraries.of(
                        "'",
                        "\"",
                        "\\",
                        "--",
                        "/*",
                        "*/",
                        ";",
                        ",",
                        "(",
                        ")",
                        "$$",
                        "$CONDITIONS",
                        " FROM ",
                        " LIMIT 1",
                        "\n",
                        "E")
                .list()
                .ofMaxSize(8)
                .map(parts -> String.join("", parts));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "SELECT * FROM t LIMIT ${n}                                                   | true",
                "SELECT * FROM (SELECT * FROM t ORDER BY a LIMIT 5) q WHERE $CONDITIONS       | true",
                "SELECT * FROM t FETCH FIRST 1 ROW ONLY                                       | true",
                "SELECT * FROM (SELECT * FROM t WHERE $CONDITIONS ORDER BY a LIMIT 5) q       | true",
                "SELECT * FROM (SELECT * FROM t LIMIT 5) q WHERE $CONDITIONS                  | true",
                "SELECT (SELECT b FROM u ORDER BY b LIMIT 1) FROM t WHERE $CONDITIONS         | false",
                "SELECT credit_limit, top FROM t WHERE $CONDITIONS                            | false"
            })
    void aLimitMattersWhereItCouldPickOtherRows(String query, boolean limits) {
        assertThat(ImportQuery.parse(query).limitsRows()).isEqualTo(limits);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "SELECT EXTRACT(YEAR FROM a) FROM t WHERE a > ${from} ORDER BY 1 | false",
                "SELECT RANK() OVER (ORDER BY a) FROM t                  | true",
                "SELECT COALESCE(SUM(a), 0) FROM t                       | true",
                "SELECT a FROM t UNION ALL SELECT a FROM u               | true",
                "WITH w AS (SELECT a FROM t) SELECT a FROM w             | true"
            })
    void aQueryAcrossRowsIsFilteredFromOutside(String query, boolean nested) {
        assertThat(ImportQuery.parse(query)
                        .bind(new Parameters(Map.of("from", 1)), SqlDialect.H2)
                        .nested())
                .isEqualTo(nested);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "id::text, v | 0 | (id::text)",
                "v, a + 1 AS id | 1 | (a + 1)",
                "ARRAY[a, b]::text, id | 1 | id",
                "t.*, u.id | 1 | u.id",
                "v, t.* | 1 | t.[id]",
                "t.*, u.* | 0 |"
            })
    void anOutputsExpressionIsFoundByItsPlace(String items, int output, String expression) {
        Select select = ImportQuery.parse("SELECT " + items + " FROM t").bind(Parameters.NONE, SqlDialect.POSTGRESQL);

        assertThat(select.expressionAt(output, 2, "id", "[id]").orElse(null)).isEqualTo(expression);
    }

    @Test
    void brokenOrEnormousTextIsRefused() {
        Map.of(
                        "SELECT 'a FROM t",
                        "not closed",
                        "SELECT a /* FROM t",
                        "not closed",
                        "SELECT a) FROM (t",
                        "do not match",
                        "-- nothing",
                        "no SQL",
                        "SELECT " + "(".repeat(101),
                        "nest",
                        "SELECT " + "a".repeat(200_000),
                        "200,000")
                .forEach((query, problem) -> assertThatIllegalArgumentException()
                        .isThrownBy(() -> ImportQuery.parse(query))
                        .withMessageContaining(problem));
    }

    @Test
    void postgresqlTextIsSafeUnderEitherStringSetting() {
        assertThat(SqlDialect.POSTGRESQL.text("a\\'b")).isEqualTo("E'a\\\\''b'");
    }

    @Test
    void textThatJethroMightMisreadIsRefused() {
        List.of("a\\", "${jndi:x}", "a\nb", "x".repeat(1001))
                .forEach(text -> assertThatIllegalArgumentException().isThrownBy(() -> SqlDialect.JETHRO.text(text)));
    }
}
