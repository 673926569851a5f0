package io.headrace.jira.jql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.headrace.jira.client.Deployment;
import io.headrace.jira.client.Site;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JqlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    a = 1 OR b = 2                          | (a = 1 OR b = 2)
                    a = 1 order   By created DESC           | (a = 1)
                    a in (1)ORDER BY key                    | (a in (1))
                    summary ~ "order by x" ORDER BY key     | (summary ~ "order by x")
                    summary ~ 'it\\'s (order by' order by x | (summary ~ 'it\\'s (order by')
                    labels = reorder                        | (labels = reorder)
                    ORDER BY created                        | ``
                    """)
    void bracketsTheConditionAndDropsTheOrder(String typed, String expected) {
        assertThat(Jql.of(typed)).hasToString(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a = 1) OR (b = 2", "(a = 1", "a = \"open", "a = 'open\\'", "a = b\\"})
    void refusesTextThatWouldEscapeItsBrackets(String typed) {
        assertThatIllegalArgumentException().isThrownBy(() -> Jql.of(typed));
    }

    @Test
    void writesDatesAsEpochMinutesAndIdsBare() {
        Instant time = OffsetDateTime.parse("2024-11-29T10:44:51.887-08:00").toInstant();

        Jql jql =
                Jql.idIn(List.of(1L, 2L)).updatedFrom(time).updatedBefore(time).orderBy("key ASC");

        assertThat(jql)
                .hasToString("id in (1, 2) AND updated >= 1732905840000 AND updated < 1732905900000 ORDER BY key ASC");
        assertThat(Jql.all().createdBefore(Instant.ofEpochMilli(60_000))).hasToString("created < 60000");
    }

    @Test
    void isAlwaysBoundedOnCloud() {
        Jql all = Jql.of("ORDER BY rank").orderBy("key");

        assertThat(all.render(new Site(Deployment.CLOUD, "", "", false)))
                .isEqualTo("project is not EMPTY ORDER BY key");
        assertThat(all.render(new Site(Deployment.DATA_CENTER, "", "", false))).isEqualTo("ORDER BY key");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "updated >= -7d",
                "created > '-4w 2d'",
                "created > \"-5\"",
                "due <= 3d",
                "\"Target end\" < \"3d\"",
                "due < NOW ()",
                "created>startOfMonth(-1)",
                "cf[10100] >= -1w",
                "status changed after -1d",
                "status was Open during (\"2020-01-01\", \"-1d\")",
                "issue in updatedBy(someone, \"-8d\")",
                "sprint in openSprints() and updated > lastLogin()"
            })
    void knowsARelativeDate(String text) {
        assertThat(JqlText.parse(text).isRelative()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "updated >= '2024-01-01'",
                "created >= 1732905840000",
                "originalEstimate > 2h",
                "\"Time Spent\" >= \"1d 2h\"",
                "\"Story Points\" > -5",
                "summary ~ \"now() -7d\"",
                "labels = now",
                "labels in (3d, 2d)",
                "key = ALPHA-7",
                "a = 1 ORDER BY now()"
            })
    void takesNothingElseForOne(String text) {
        assertThat(JqlText.parse(text).isRelative()).isFalse();
    }

    @Property(seed = "3", tries = 300)
    void aQuotedValueIsOneLiteralWhateverItHolds(
            @ForAll @Chars({'"', '\'', '\\', '(', ')', ' ', '\n', 'a', 'é', '\0'}) @StringLength(max = 12)
                    String value) {
        String clause = "summary ~ " + Jql.quote(value + " order by ");

        assertThat(Jql.of(clause + " ORDER BY key")).hasToString("(" + clause + ")");
        assertThat(clause).doesNotContain("\n", "\0");
    }

    @Property(seed = "4", tries = 500)
    void acceptedTextStaysBalancedInsideItsBrackets(
            @ForAll @Chars({'"', '\'', '\\', '(', ')', ' ', 'a'}) @StringLength(max = 8) String text) {
        Throwable refusal = catchThrowable(() -> Jql.of(text));
        if (refusal == null) {
            String whole = Jql.of(text).and(Jql.idIn(List.of(1L))).toString();
            assertThat(JqlText.parse(whole + " ORDER BY key").condition()).isEqualTo(whole);
        } else {
            assertThat(refusal).isInstanceOf(IllegalArgumentException.class);
        }
    }
}
