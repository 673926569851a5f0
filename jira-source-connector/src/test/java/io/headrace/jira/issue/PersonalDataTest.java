package io.headrace.jira.issue;

import static io.headrace.jira.issue.MarkedIssue.CATALOG;
import static io.headrace.jira.issue.MarkedIssue.ISSUE;
import static io.headrace.jira.issue.TestIssues.values;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.privacy.Privacy;
import io.headrace.jira.table.RoundTrip;
import java.util.List;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PersonalDataTest {
    static final String KEY = "personal.data.key=0123456789abcdef";

    /** Every key, value and warning as text. */
    static String output(Family family) {
        return family.warnings()
                + family.rows().entrySet().stream()
                        .flatMap(stream -> stream.getValue().stream()
                                .map(row -> stream.getKey().key(family.id(), row.key()) + " " + row.value()))
                        .collect(joining("\n"));
    }

    private static Family render(String... settings) {
        return TestIssues.everyStream(settings).render(ISSUE, CATALOG);
    }

    @ParameterizedTest
    @ValueSource(strings = {"text.format=wiki", "text.format=html", "text.format=markdown", "text.format=plain"})
    void noMarkedPersonIsInAnyStream(String format) {
        Family kept = render(format, "custom.fields=*");
        assertThat(kept.rows().values()).noneMatch(List::isEmpty);
        assertThat(output(kept)).contains("marked", "prose");

        assertThat(output(render(format, "custom.fields=*", "personal.data=pseudonymize", KEY)))
                .contains("prose")
                .doesNotContainIgnoringCase("marked");
        assertThat(output(render(format, "custom.fields=*", "personal.data=drop")))
                .doesNotContainIgnoringCase("marked", "prose");
    }

    @Test
    void aPersonHasOnePseudonymEverywhere() {
        Family family = render("personal.data=pseudonymize", KEY);
        Struct issue = values(family, "issues").get(0);
        String cloud = issue.getStruct("reporter").getString("accountId");
        String server = issue.getStruct("assignee").getString("accountId");
        List<Struct> history = values(family, "issue_changelogs");

        // The first half of: printf marked:id | openssl dgst -sha256 -hmac 0123456789abcdef
        assertThat(cloud).isEqualTo("1da3bc14a053d2a0bbf72d031871b728");
        assertThat(issue.get("assignee"))
                .hasToString("Struct{name=%1$s,displayName=%1$s,accountId=%1$s}".formatted(server));
        assertThat(issue.getString("summary")).startsWith("prose [~" + cloud + "] ");
        assertThat(values(family, "votes").get(0).get("accountId")).isEqualTo(cloud);
        assertThat(values(family, "worklogs").get(0).get("author")).isEqualTo(server);
        assertThat(List.of("from", "fromString", "to", "toString"))
                .map(history.get(0)::get)
                .containsExactly(cloud, cloud, server, server);
        assertThat(history.get(1).get("to")).isEqualTo("[" + cloud + ", " + server + "]");
        assertThat(history.get(7).get("toString")).isEqualTo("Done");
    }

    @Test
    void dropKeepsWhatIsImpersonalAndTextThatIsAskedForByName() {
        Family family = render("personal.data=drop", "custom.fields=3:notes");
        Struct issue = values(family, "issues").get(0);

        assertThat(List.of("summary", "description", "reporter"))
                .map(issue::get)
                .containsOnlyNulls();
        assertThat(issue.<Struct>getArray("fields"))
                .map(field -> field.get("name"))
                .containsExactly("Notes", "Sprint", "Cost");
        assertThat(issue.getString("notes_str")).startsWith("prose");
        assertThat(issue.get("votes")).isEqualTo(1);
        assertThat(values(family, "votes")).isEmpty();
        assertThat(output(family)).doesNotContainIgnoringCase("marked", "key:missing");
    }

    @Test
    void theSchemaIsTheSameInEveryModeAndANewKeyIsANewShape() {
        Struct dropped = values(render("personal.data=drop", "custom.fields=*"), "issues")
                .get(0);

        assertThat(dropped.schema())
                .isEqualTo(values(render("custom.fields=*"), "issues").get(0).schema());
        RoundTrip.assertSurvives(dropped);
        assertThat(Privacy.pseudonymize("one key").shape())
                .isNotEqualTo(Privacy.pseudonymize("another").shape());
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "a@", "[~", "<a ", "a.", "a@b@"})
    void longTextThatNearlyNamesSomeoneIsLeftAlone(String piece) {
        String text = "= " + piece.repeat(20_000);
        assertThat(Privacy.pseudonymize("key").text(text)).isEqualTo(text);
    }

    @Test
    void historyKeepsIssueKeysAndLosesTheNamesInAnAppsField() {
        JsonNode issue = TestIssues.issue("").set("changelog", TestIssues.json("""
    {histories:[{id:'1',items:[{field:'Epic Child',fieldtype:'custom',to:'10002',toString:'AB-2'},
    {field:'Last comment',fieldtype:'custom',to:'5b10ac8d82e05b22cc7d4ef5',toString:'Ann Example'}]}]}"""));

        Family family =
                TestIssues.everyStream("personal.data=pseudonymize", KEY).render(issue, CATALOG);

        String ann = Privacy.pseudonymize("0123456789abcdef").id("5b10ac8d82e05b22cc7d4ef5");
        assertThat(values(family, "issue_changelogs"))
                .map(row -> row.get("to") + " " + row.get("toString"))
                .containsExactly("10002 AB-2", ann + " " + ann);
    }
}
