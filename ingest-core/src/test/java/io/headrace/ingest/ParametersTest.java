package io.headrace.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParametersTest {
    private static final Dialect SQL = new Dialect() {
        @Override
        public String text(String value) {
            return "'" + value.replace("'", "''") + "'";
        }

        @Override
        public String day(LocalDate value) {
            return "DATE '" + value + "'";
        }

        @Override
        public String instant(Instant value) {
            return "TIMESTAMP '" + value + "'";
        }
    };

    private final Parameters parameters = Parameters.parse(
                    "name=O'Brien; n=-5; zip=007; quoted=\"5\"; on=TRUE; at=2024-01-02 03:04 +01:00; inner=${n}")
            .forFiring(new Firing.Start(Instant.parse("2024-03-01T23:59:00Z")));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a = ${name}              | a = 'O''Brien'
            a = '${ NAME }'          | a = 'O''Brien'
            a LIKE 'it''s ${day}%'   | a LIKE 'it''s 2024-03-01%'
            1-${n}                   | 1- -5
            ${zip}, ${quoted}, ${on} | '007', '5', true
            ${previous_day}          | DATE '2024-02-29'
            ${at}                    | TIMESTAMP '2024-01-02T02:04:00Z'
            ${inner}                 | '${n}'
            /* it's ${x} */ ${on}    | /* it's ${x} */ true
            $CONDITIONS -- ${name}   | $CONDITIONS -- ${name}
            """)
    void valuesBecomeLiterals(String query, String expected) {
        assertThat(parameters.substitute(query, SQL)).isEqualTo(expected);
    }

    @Test
    void anUnknownNameOrAnUnsafePlaceIsRefused() {
        assertThatThrownBy(() -> parameters.substitute("${dya}", SQL)).hasMessageContainingAll("${dya}", "day");
        assertThatThrownBy(() -> parameters.substitute("\"t_${day}\"", SQL))
                .hasMessageContaining("cannot stand inside");
    }

    @Property(seed = "1", tries = 300)
    void textStaysInsideItsQuotes(@ForAll @Chars({'\'', '"', '\\', '$', '{', '}', 'v', '-', '\n'}) String text) {
        String query = new Parameters(Map.of("v", text)).substitute("a = ${v} AND b = 'x${v}'", SQL);

        assertThat(SQL.quotesAndComments().matcher(query).replaceAll("")).isEqualTo("a =  AND b = ");
    }

    @Property(seed = "1", tries = 300)
    void parametersSurviveAsText(
            @ForAll String text, @ForAll long number, @ForAll @LongRange(max = 4_000_000_000_000L) long millis) {
        Parameters written = new Parameters(Map.of("t", text, "n", number, "b", true))
                .forFiring(new Firing.Start(Instant.ofEpochMilli(millis)));

        assertThat(Parameters.parse(written.toText())).isEqualTo(written);
    }
}
