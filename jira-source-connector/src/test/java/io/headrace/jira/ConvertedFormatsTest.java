package io.headrace.jira;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.FieldType;
import io.headrace.simulator.jira.JiraSimulator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConvertedFormatsTest {
    @ParameterizedTest
    @CsvSource({"CLOUD,markdown,**a**", "DATA_CENTER,plain,a"})
    void changingTheFormatRewritesEveryRichText(Deployment deployment, String format, String expected) {
        SteppedConnect connect = SteppedConnect.on(
                JiraSimulator.builder(deployment),
                "streams",
                "issues,comments,worklogs,issue_field_values,domain.*",
                "custom.fields",
                "*");
        String notes = connect.jira().site().addField("Notes", FieldType.TEXT_AREA);
        long id = connect.jira().site().create("ALPHA", issue -> {
            issue.description("*a*").environment("*a*").field(notes, "*a*");
            issue.describeWorklog(issue.addWorklog(60), "*a*");
            IntStream.range(0, 130).forEach(unused -> issue.addComment("*a*"));
        });
        connect.start(1).run();
        assertThat(connect.issue(id).get("description")).isEqualTo("*a*");

        connect.set("text.format", format).start(1).run();

        Struct issue = connect.issue(id);
        assertThat(List.of("description", "environment", notes + "_str"))
                .map(issue::get)
                .containsOnly(expected);
        assertThat(issue.<Struct>getArray("worklog"))
                .map(row -> row.get("comment"))
                .containsOnly(expected);
        Map.of(
                        "comments",
                        "body",
                        "worklogs",
                        "comment",
                        "domain.issues",
                        "description",
                        "domain.issue_comments",
                        "body",
                        "domain.issue_worklogs",
                        "comment")
                .forEach(
                        (stream, column) -> assertThat(connect.compacted(stream).values())
                                .as(stream)
                                .map(row -> row.get(column))
                                .containsOnly(expected));
        assertThat(connect.compacted("issue_field_values").values())
                .map(row -> row.get("value"))
                .contains(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "issues,description",
        "worklogs,comment",
        "domain.issues,description",
        "domain.issue_comments,body",
        "domain.issue_worklogs,comment"
    })
    void aStreamOnItsOwnAsksForTheHtml(String stream, String column) {
        SteppedConnect connect = SteppedConnect.on(JiraSimulator.cloud(), "streams", stream, "text.format", "markdown");
        connect.jira()
                .site()
                .create(
                        "ALPHA",
                        issue -> issue.description("*a*")
                                .describeWorklog(issue.addWorklog(60), "*a*")
                                .addComment("*a*"));

        connect.start(1).run();

        assertThat(connect.compacted(stream).values())
                .map(row -> row.get(column))
                .containsExactly("**a**");
    }
}
