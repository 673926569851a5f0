package io.headrace.jira.issue;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.text.Content;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConvertedTextTest {
    @Test
    void everyRecordedTextThatJiraRenderedKeepsItsContent() {
        List<Content> checked = new ArrayList<>();
        TestIssues.recorded("issue|search|webhook|epic").values().stream()
                .flatMap(TestIssues::issuesIn)
                .filter(issue -> issue.path("renderedFields").isObject())
                .forEach(issue -> {
                    Map<String, String> markdown = texts(issue, "markdown");
                    Map<String, String> plain = texts(issue, "plain");
                    rendered(issue).forEach((place, html) -> {
                        Content expected = Content.ofHtml(html, TestIssues.SITE + "/browse/AB-1");
                        assertThat(Content.ofMarkdown(markdown.get(place))).isEqualTo(expected);
                        assertThat(plain.get(place))
                                .containsSubsequence(expected.text().split(" ", -1));
                        assertThat(expected.links()).allMatch(plain.get(place)::contains);
                        checked.add(expected);
                    });
                });
        assertThat(checked).hasSizeGreaterThan(10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"markdown", "plain"})
    void aMentionHasThePseudonymOfTheUserKey(String format) {
        ObjectNode issue =
                TestIssues.issue("description:'[~ann]',assignee:{name:'ann',key:'JIRAUSER7',displayName:'Ann'}");
        issue.putObject("renderedFields").put("description", "<a class=\"user-hover\" rel=\"ann\">Ann</a>");

        Struct row = TestIssues.row(
                        issue,
                        FieldCatalog.EMPTY,
                        "text.format=" + format,
                        "personal.data=pseudonymize",
                        PersonalDataTest.KEY)
                .value();

        assertThat(row.get("description"))
                .isEqualTo("[~" + row.getStruct("assignee").get("accountId") + "]");
    }

    @Test
    void aWorklogThatJiraDidNotRenderStaysText() {
        ObjectNode issue = TestIssues.issue("worklog:{worklogs:[{id:'1',comment:'*a*'},{id:'2',comment:'*b*'}]}");
        issue.set("renderedFields", TestIssues.json("{worklog:{worklogs:[{id:'1',comment:'<b>a</b>'}]}}"));

        assertThat(texts(issue, "markdown")).containsEntry("worklog1", "**a**").containsEntry("worklog2", "\\*b\\*");
    }

    private static Map<String, String> rendered(JsonNode issue) {
        JsonNode fields = issue.get("renderedFields");
        Map<String, String> html = new HashMap<>();
        List.of("description", "environment")
                .forEach(id -> html.put(id, fields.path(id).asText("")));
        fields.at("/comment/comments")
                .forEach(row -> html.put(
                        "comment" + row.get("id").asText(), row.path("body").asText("")));
        fields.at("/worklog/worklogs")
                .forEach(row -> html.put(
                        "worklog" + row.get("id").asText(), row.path("comment").asText("")));
        html.values().removeIf(String::isEmpty);
        return html;
    }

    private static Map<String, String> texts(JsonNode issue, String format) {
        Struct row = TestIssues.row(issue, FieldCatalog.EMPTY, "text.format=" + format)
                .value();
        Map<String, String> texts = new HashMap<>();
        List.of("description", "environment").forEach(id -> texts.put(id, row.getString(id)));
        row.<Struct>getArray("comments").forEach(part -> texts.put("comment" + part.get("id"), part.getString("body")));
        row.<Struct>getArray("worklog")
                .forEach(part -> texts.put("worklog" + part.get("id"), part.getString("comment")));
        return texts;
    }
}
