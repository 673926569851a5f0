package io.headrace.ingest.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.apache.kafka.common.config.ConfigException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SyntaxTest {
    private enum Mode {
        FULL_LOAD,
        NONE
    }

    @ParameterizedTest
    @CsvSource({
        "500ms, PT0.5S",
        "' 30 S ', PT30S",
        "1h30m, PT1H30M",
        "1.5 Hours, PT1H30M",
        "2 days, PT48H",
        "pt5m, PT5M",
        "0, PT0S"
    })
    void durations(String text, Duration expected) {
        assertThat(Syntax.DURATION.parse("key", text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"30", "", "-5s", "5 parsecs", "1h30", "P1Y", "999999999999999w", "0"})
    void badDurationsNameTheKey(String text) {
        assertThatThrownBy(() -> Syntax.POSITIVE_DURATION.parse("poll.interval", text))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("poll.interval");
    }

    @ParameterizedTest
    @CsvSource({"1000, 1000", "900 kb, 921600", "1.5MiB, 1572864", "2G, 2147483648", "12 bytes, 12"})
    void sizes(String text, long expected) {
        assertThat(Syntax.BYTES.parse("key", text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024-01-31                      | 2024-01-31T00:00:00Z
            2024/1/31 9:05                  | 2024-01-31T09:05:00Z
            20240131                        | 2024-01-31T00:00:00Z
            2024-01-31t14:30:00.123+0100    | 2024-01-31T13:30:00.123Z
            2024-01-31 14:30 utc            | 2024-01-31T14:30:00Z
            2024-07-31 14:30 europe/berlin  | 2024-07-31T12:30:00Z
            31.01.2024                      | 2024-01-31T00:00:00Z
            01/31/2024 12:10 AM             | 2024-01-31T00:10:00Z
            31/Jan/24 2:30 PM               | 2024-01-31T14:30:00Z
            October 1st, 2024               | 2024-10-01T00:00:00Z
            1706659200000                   | 2024-01-31T00:00:00Z
            """)
    void instants(String text, Instant expected) {
        assertThat(Syntax.START_INSTANT.parse("key", text)).isEqualTo(expected);
    }

    @Test
    void aBareDayAsAnEndMeansAllOfIt() {
        assertThat(Syntax.END_INSTANT.parse("key", "2024-01-31")).isEqualTo("2024-01-31T23:59:59.999999999Z");
        assertThat(Syntax.END_INSTANT.parse("key", "2024-01-31 00:00")).isEqualTo("2024-01-31T00:00:00Z");
    }

    @ParameterizedTest
    @CsvSource({"01/02/2024, could mean 2024-01-02 or 2024-02-01", "2023-02-29, leap year", "yesterday, such as"})
    void doubtfulDatesSayWhy(String text, String reason) {
        assertThatThrownBy(() -> Syntax.START_INSTANT.parse("key", text)).hasMessageContaining(reason);
    }

    @Test
    void lists() {
        assertThat(Syntax.LIST.parse("key", " a ;b,, \"c, d\" ,O'Brien\na; 'it''s',"))
                .containsExactly("a", "b", "c, d", "O'Brien", "it's");
        assertThat(Syntax.LIST.parse("key", "[\"a\", \"b\"]")).containsExactly("a", "b");
        assertThatThrownBy(() -> Syntax.LIST.parse("key", "\"a, b")).hasMessageContaining("never closed");
    }

    @Test
    void choices() {
        assertThat(Syntax.choice(Mode.class).parse("key", " Full-Load")).isEqualTo(Mode.FULL_LOAD);
        assertThatThrownBy(() -> Syntax.choice(Mode.class).parse("key", "all")).hasMessageContaining("full_load, none");
    }

    @Test
    void onlyWhatIsNearIsSuggested() {
        assertThat(Spelling.suggestion("ALPAH", List.of("ALPHA", "TO"))).contains("'ALPHA'");
        assertThat(Spelling.suggestion("OPS", List.of("ALPHA", "TO"))).isEmpty();
    }

    @Test
    void aWholeNumberMayBeGroupedByThousands() {
        assertThat(List.of("100000", " 100,000 ", "100_000", "100 000"))
                .allSatisfy(text ->
                        assertThat(Syntax.WHOLE_NUMBER.parse("key", text)).isEqualTo(100_000));
        assertThat(List.of("1,5", "0,500", "1.000", "ten", "3,000,000,000"))
                .allSatisfy(text -> assertThatThrownBy(() -> Syntax.WHOLE_NUMBER.parse("key", text))
                        .hasMessageContaining("whole number"));
    }

    @Test
    void aCountOfBytesMayBeGrouped() {
        assertThat(Syntax.BYTES.parse("key", "1,000,000")).isEqualTo(1_000_000);
        assertThatThrownBy(() -> Syntax.BYTES.parse("key", "1,500MB")).hasMessageContaining("900KB");
    }

    @Test
    void unknownKeysGetTheNearestRealOne() {
        assertThat(Spelling.unknownKeys(
                        List.of("shop.url", "Shop.projets", "other"), "shop.", List.of("shop.url", "shop.projects")))
                .containsExactly(
                        Map.entry("Shop.projets", "There is no setting 'Shop.projets'. Did you mean 'shop.projects'?"));
    }

    @Property(seed = "1", tries = 300)
    void quotedItemsReadBack(
            @ForAll Set<@StringLength(min = 1, max = 6) @Chars({'a', '"', '\'', ',', ';', ' ', '\n'}) String> items) {
        String text = items.stream()
                .map(item -> '"' + item.replace("\"", "\"\"") + '"')
                .collect(Collectors.joining(" ; "));

        assertThat(Syntax.LIST.parse("key", text)).containsExactlyElementsOf(items);
    }

    @Property(seed = "1", tries = 1000)
    void wildcardsAgreeWithRegularExpressions(
            @ForAll @StringLength(max = 5) @Chars({'a', 'B', '*', '%'}) String pattern,
            @ForAll @StringLength(max = 6) @Chars({'A', 'b'}) String name) {
        assertThat(new Wildcard(pattern).matches(name))
                .isEqualTo(name.matches("(?i)" + pattern.replaceAll("[*%]", ".*")));
    }

    @Property(seed = "1", tries = 1000)
    void anyTextIsReadOrRefusedByKey(
            @ForAll
                    @StringLength(max = 14)
                    @Chars({'0', '1', '9', '-', '/', ':', ' ', 'm', 'P', 'T', '.', '=', '"', ','})
                    String text) {
        for (Syntax<?> syntax : List.of(
                Syntax.DURATION,
                Syntax.BYTES,
                Syntax.NAME_FILTER,
                Syntax.END_INSTANT,
                Syntax.ZONE,
                Syntax.TYPED_PAIRS)) {
            try {
                assertThat(syntax.parse("the.key", text)).isNotNull();
            } catch (ConfigException e) {
                assertThat(e).hasMessageContaining("the.key");
            }
        }
    }
}
