package io.headrace.jira.privacy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PrivacyRulesTest {
    private static final Privacy PRIVACY = Privacy.pseudonymize("a-key-for-pseudonyms");
    private static final String ID = "557058:f58131cb-b67d-43c7-b30d-6b58d40bd077";
    private static final String ADDRESS = "ann@example.com";

    /** ID and ADDRESS stand for themselves on the left, and for their pseudonyms on the right. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            see [Ann Example|https://x.example/jira/people/ID] now # see [~ID] now
            [Ann Example|mailto:ADDRESS] # [~ADDRESS]
            [Ann [ops]|~accountid:ID] # [~ID]
            [Ann Example](https://x.example/people/ID) # [~ID]
            [Ann's work|https://x.example/?jql=assignee=ID|smart-link] # https://x.example/?jql=assignee=ID
            <a href="mailto:ADDRESS"><b>Ann Example</b></a> # [~ADDRESS]
            <a title="Ann" href="/issues?jql=assignee=ID">Ann</a> # /issues?jql=assignee=ID
            ask Ann Example <ADDRESS> first # ask ADDRESS first
            ask Ann van der Berg &lt;ADDRESS&gt; # ask ADDRESS
            ask "example, a." <ADDRESS> # ask ADDRESS
            From: a example <ADDRESS> # From: ADDRESS
            ask Ann Example <[ADDRESS|mailto:ADDRESS]> # ask [~ADDRESS]
            ask Ann Example [mailto:ADDRESS] # ask ADDRESS
            ask Ann Example (ID) # ask ID
            ask bo li <ADDRESS> # ask ADDRESS
            write to <ADDRESS> # write to <ADDRESS>
            ask 山田 太郎 <ADDRESS> # ask ADDRESS
            ADDRESS (Ann Example) wrote # ADDRESS wrote
            Thanks [~accountid:ID] (see below) # Thanks [~ID] (see below)
            Ask [~accountid:ID] # Ask [~ID]
            連絡はADDRESSまで # 連絡はADDRESSまで
            like '%ID%' # like '%ID%'
            {"accountId":"ID","displayName":"Ann Example"} # {"accountId":"ID","displayName":""}
            """)
    void thePseudonymStandsAlone(String text, String masked) {
        assertThat(PRIVACY.text(text.replace("ID", ID).replace("ADDRESS", ADDRESS)))
                .isEqualTo(masked.replace("ID", PRIVACY.id(ID)).replace("ADDRESS", PRIVACY.id(ADDRESS)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "commit 2fd4e1c67a2d28fced849ee1bb76e7391b93eb12 and 2fd4e1c",
                "md5 9e107d9d372bb6826bd81d3542a419d6",
                "request f58131cb-b67d-43c7-b30d-6b58d40bd077 at 10:15:00",
                "react@18.2.0, logo@2x.png, @Override, 100% &amp; C:\\new",
                "[The Manual|https://example.com/a%20b?name=x] AB-2 123456789012345678901234"
            })
    void whatIsNotAPersonIsKept(String text) {
        assertThat(PRIVACY.text(text)).isEqualTo(text);
    }

    @Property(tries = 300, seed = "14")
    void aPersonHasOnePseudonymInEverySpelling(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        String person = PlantedPeople.identity(random);
        UnaryOperator<String> spelling = PlantedPeople.spelling(random);
        String text = spelling.apply("by = \"" + person + "\" or");

        assertThat(PRIVACY.text(text)).containsOnlyOnce(PRIVACY.id(person)).doesNotContainPattern(PlantedPeople.TRACE);
        assertThat(Privacy.DROP.withoutPeople(text)).doesNotContainPattern(PlantedPeople.TRACE);
    }

    @Property(tries = 500, seed = "14")
    void anyMixOfMarkupIsMasked(@ForAll long seed) {
        List<String> pieces = List.of(
                "[",
                "]",
                "|",
                "~",
                "<a ",
                ">",
                "</a>",
                "<",
                "(",
                ")",
                "\"",
                "%",
                "%40",
                "&#",
                ";",
                "\\",
                "=",
                " ",
                "Ann",
                "mailto:",
                "/people/",
                "name",
                ":",
                ID,
                ADDRESS);
        String text = new SplittableRandom(seed)
                .ints(25, 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(joining());

        assertThat(String.valueOf(PRIVACY.text(text))).doesNotContain(ID, ADDRESS);
    }

    @Test
    void keysStayDistinctOrAreNotSent() {
        assertThat(PRIVACY.key("to:a@example.com")).isNotEqualTo(PRIVACY.key("to:b@example.com"));
        assertThat(Privacy.DROP.key("to:a@example.com")).isNull();
        assertThat(Privacy.DROP.key("backend")).isEqualTo("backend");
    }
}
