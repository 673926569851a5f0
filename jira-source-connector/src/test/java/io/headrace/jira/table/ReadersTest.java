package io.headrace.jira.table;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.headrace.jira.json.Text;
import io.headrace.jira.json.Times;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadersTest {
    @Property(seed = "1", tries = 300)
    void everySpellingOfATimeGivesTheSameInstant(
            @ForAll @LongRange(min = 100_000_000_000L, max = 9_000_000_000_000L) long millis,
            @ForAll @IntRange(min = -48, max = 56) int quarterHours) {
        Instant instant = Instant.ofEpochMilli(millis);
        for (String offset : new String[] {"xx", "xxx", "XXX"}) {
            String text = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS" + offset)
                    .format(instant.atOffset(ZoneOffset.ofTotalSeconds(quarterHours * 900)));
            assertThat(Times.instant(TextNode.valueOf(text))).isEqualTo(instant);
        }
        assertThat(Times.instant(TextNode.valueOf(instant.toString()))).isEqualTo(instant);
        assertThat(Times.instant(TextNode.valueOf(DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSSX")
                        .format(instant.atOffset(ZoneOffset.UTC)))))
                .isEqualTo(instant);
        assertThat(Times.instant(LongNode.valueOf(millis))).isEqualTo(instant);
        assertThat(Times.instant(TextNode.valueOf(Long.toString(millis)))).isEqualTo(instant);
        assertThat(Times.instant(LongNode.valueOf(millis / 1000))).isEqualTo(Instant.ofEpochSecond(millis / 1000));
    }

    @Property(seed = "2", tries = 500)
    void aDamagedTimeIsNullOrWhatTheStrictParserReads(
            @ForAll @IntRange(max = 27) int position,
            @ForAll @Chars({'0', '1', '2', '3', '6', '9', '-', '+', ':', '.', 'T', 'x', ' '}) char replacement) {
        StringBuilder text = new StringBuilder("2024-02-29T23:10:50.944+0130");
        text.setCharAt(position, replacement);
        Instant read = Times.instant(TextNode.valueOf(text.toString()));
        Instant strict;
        try {
            strict = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSxx")
                    .withResolverStyle(ResolverStyle.STRICT)
                    .parse(text, Instant::from);
        } catch (DateTimeException unparsable) {
            strict = null;
        }
        assertThat(read).as(text.toString()).isEqualTo(strict);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "51502-06-08T14:46:42",
                "+51502-06-08T14:46:42.000+0000",
                "0000-01-01T00:00:00.000+0000",
                "0000-01-01",
                "2023-02-29",
                "5 minutes ago",
                "20260301",
                "-",
                "99999999999999999999"
            })
    void absurdTimesAreNull(String text) {
        assertThat(Times.instant(TextNode.valueOf(text))).isNull();
        assertThat(Times.day(TextNode.valueOf(text))).isNull();
    }

    @Test
    void theDayOfATimeIsTheOneAtItsOwnOffset() {
        assertThat(Times.day(TextNode.valueOf("2026-03-01T23:30:00.000-0800"))).isEqualTo(LocalDate.of(2026, 3, 1));
    }

    @Property(seed = "3", tries = 300)
    void textSortsByCodePoint(
            @ForAll @StringLength(max = 3) @Chars({'a', 'b', '\uffee'}) String left,
            @ForAll @StringLength(max = 3) @Chars({'a', 'b', '\uffee'}) String right) {
        String one = left.replace("b", "😀");
        String other = right.replace("b", "😀");
        assertThat(Integer.signum(Text.BY_CODE_POINT.compare(one, other)))
                .isEqualTo(Integer.signum(Arrays.compare(
                        one.codePoints().toArray(), other.codePoints().toArray())));
    }

    @Test
    void aDocumentIsFlattenedLineByLine() throws IOException {
        String document = """
                {"type":"doc","content":[
                  {"type":"heading","content":[{"type":"text","text":"Title\\u0000"}]},
                  {"type":"bulletList","content":[{"type":"listItem","content":[{"type":"paragraph","content":[
                    {"type":"mention","attrs":{"id":"id-1","text":"@User 1"}},{"type":"hardBreak"},
                    {"type":"inlineCard","attrs":{"url":"https://example.com"}},
                    {"type":"emoji","attrs":{"shortName":":x:"}},
                    {"type":"date","attrs":{"timestamp":"1772323200000"}}]}]}]}]}""";
        assertThat(Text.of(new ObjectMapper().readTree(document)))
                .isEqualTo("Title\n[~accountid:id-1]\nhttps://example.com:x:2026-03-01");
    }
}
