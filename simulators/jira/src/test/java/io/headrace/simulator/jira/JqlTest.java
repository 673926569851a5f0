package io.headrace.simulator.jira;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.simulator.jira.jql.Condition;
import io.headrace.simulator.jira.jql.JqlParser;
import io.headrace.simulator.jira.jql.Operand;
import io.headrace.simulator.jira.jql.Operator;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JqlTest {
    private final Client client = Client.of(Deployment.DATA_CENTER, 0);

    JqlTest() {
        client.site.create(
                "ALPHA",
                edit -> edit.summary("Queue is full")
                        .type("Bug")
                        .assign(1)
                        .labels("a b", "x")
                        .sprints(2)
                        .fixVersions(10_000));
        client.advance(Duration.ofSeconds(30));
        client.site.create(
                "TO", edit -> edit.transition("Done").priority("High").field("customfield_10102", 5.0));
        client.advance(Duration.ofHours(1));
        client.site.create("BETA", edit -> edit.assign(0).labels("say \"hi\"\\"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            project in (alpha, "TO");                                      0 1
            project = "Project Beta" OR project = 10000 AND type = Story;  2
            (project = BETA OR project = 10000) AND type = Bug;            0
            NOT (status = Done OR issuetype = Bug);                        2
            assignee != user1;                                             2
            NOT assignee = user1;                                          2
            assignee in (EMPTY, currentUser());                            1 2
            labels = "a b" || labels = "say \\"hi\\"\\\\";                 0 2
            labels is EMPTY;                                               1
            resolution = Unresolved AND statusCategory != done;            0 2
            sprint in openSprints() AND fixVersion = "1.0";                0
            summary ~ "full queue";                                        0
            cf[10102] = 5;                                                 1
            filter = 10000;                                                0
            key in (TO-1, 10002);                                          1 2
            updated >= -30m;                                               2
            created >= "2026-06-15 08:01";                                 2
            created <= "2026/06/15 08:00";                                 0
            created >= "2026-06-15 12:00";                                 ``
            created >= 1781524830000;                                      1 2
            created > 1781524829999 AND created < now();                   1
            created >= startOfDay() AND created < endOfDay(-1);            ``
            """)
    void matches(String jql, String positions) {
        assertThat(client.find(jql + " ORDER BY created").stream()
                        .map(id -> Long.toString(id - 10_000))
                        .collect(Collectors.joining(" ")))
                .isEqualTo(positions);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "project = TO",
                "project = NOPE",
                "project in (ALPHA, NOPE)",
                "colour = red",
                "summary ~ \"open",
                "this is not jql",
                "project = ALPHA AND",
                "(project = ALPHA ORDER BY key) AND type = Bug",
                "project = ALPHA ORDER BY key ORDER BY id",
                "project in ()",
                "assignee = a@example.com",
                "updated >= \"2026-06-15T12:00:00Z\"",
                "updated >= \"2026-06-15 12:00:30\"",
                "updated >= \"2026-03-08 02:30\"",
                "labels = \"\\d\"",
                "filter = 1",
                "status > Done"
            })
    void refuses(String jql) {
        assertThat(client.search(jql).status()).isEqualTo(400);
    }

    @Test
    void readsQuotedDigitsAsMinutesFromNow() {
        assertThat(client.find("updated >= \"1\"")).isEmpty();
        assertThat(client.find("updated >= 1")).hasSize(3);
    }

    @Test
    void anEditedFilterChangesTheResultWithoutTouchingAnIssue() {
        List<IssueTruth> before = client.jira.truth().issues();

        client.site.saveFilter(10_000, "project = BETA ORDER BY key");

        assertThat(client.find("filter = 10000")).containsExactly(10_002L);
        assertThat(client.jira.truth().issues()).isEqualTo(before);
    }

    @Property(tries = 200, seed = "1")
    void anyTextSurvivesQuoting(@ForAll String text) {
        String quoted = text.replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("\n", "\\n")
                .replace("\r", "\\u000d");

        assertThat(JqlParser.parse("labels = \"" + quoted + "\"").where())
                .isEqualTo(new Condition.Clause(
                        "labels", Operator.EQUALS, List.of(new Operand(Operand.Form.QUOTED, text, List.of()))));
    }

    @Property(tries = 300, seed = "1")
    void anyJumbleOfTokensIsAnsweredOrRefused(@ForAll long seed) {
        List<String> tokens = List.of(
                "project",
                "id",
                "updated",
                "summary",
                "filter",
                "=",
                ">",
                "~",
                "in",
                "is",
                "not",
                "(",
                ")",
                ",",
                "AND",
                "OR",
                "ALPHA",
                "10000",
                "\"-1d\"",
                "EMPTY",
                "now()",
                "ORDER BY",
                "\"");
        String jql = new Random(seed)
                .ints(Math.floorMod(seed, 3) + 3L, 0, tokens.size())
                .mapToObj(tokens::get)
                .collect(Collectors.joining(" "));

        assertThat(client.search(jql).status()).isIn(200, 400);
    }
}
