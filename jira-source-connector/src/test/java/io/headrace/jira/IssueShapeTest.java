package io.headrace.jira;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.ingest.IngestionRecord;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.FieldType;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Site;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Struct;

/** The settings that shape the issue record, through a whole task. */
class IssueShapeTest {
    private static final Duration UNTIL_THE_FIELD_LIST_IS_OLD = Duration.ofHours(2);

    @OnBothDeployments
    void aTypedColumnFollowsItsFieldAndNoOtherIssueIsSentAgain(Deployment deployment) {
        SteppedConnect connect = SteppedConnect.loaded(deployment, 20, "custom.fields", "*");
        Site site = connect.jira().site();
        long id = connect.issueIds().get(0);

        String field = site.addField("Size", FieldType.TEXT);
        connect.edit(id, issue -> issue.field(field, "5"));
        assertThat(only(connect.runAfter(Duration.ofMinutes(1))).get(field + "_str"))
                .isEqualTo("5");

        site.renameField(field, "Status");
        site.addField("Status", FieldType.USER);
        site.retypeField(field, FieldType.NUMBER);
        assertThat(connect.runAfter(UNTIL_THE_FIELD_LIST_IS_OLD)).isEmpty();

        connect.edit(id, issue -> issue.field(field, 6.5));
        Struct retyped = only(connect.runAfter(Duration.ofMinutes(1)));
        assertThat(retyped.get(field + "_num")).isEqualTo(6.5);
        assertThat(retyped.schema().field(field + "_str")).isNull();
    }

    @OnBothDeployments
    void htmlReachesCommentsBeyondThoseEmbedded(Deployment deployment) {
        SteppedConnect connect =
                SteppedConnect.on(JiraSimulator.builder(deployment), "text.format", "html", "custom.fields", "*");
        String notes = connect.jira().site().addField("Notes", FieldType.TEXT_AREA);
        connect.jira().site().create("ALPHA", issue -> {
            issue.description("a").environment("b").field(notes, "c");
            IntStream.range(0, 130).forEach(unused -> issue.addComment("d"));
        });

        Struct issue = only(connect.start(1).run());

        assertThat(List.of("description", "environment", notes + "_str"))
                .map(issue::get)
                .containsExactly("<p>a</p>", "<p>b</p>", "<p>c</p>");
        assertThat(issue.<Struct>getArray("comments"))
                .hasSize(130)
                .allMatch(comment -> comment.get("body").equals("<p>d</p>"));
    }

    @OnBothDeployments
    void bothShapesOfSprintGiveTheSameValues(Deployment deployment) {
        SteppedConnect connect = SteppedConnect.on(JiraSimulator.builder(deployment), "issue.fields.exclude", "fields");
        connect.jira().site().create("ALPHA", issue -> issue.sprints(2, 1));

        assertThat(only(connect.start(1).run()).<Struct>getArray("sprints"))
                .map(sprint -> List.of(sprint.get("id"), sprint.get("boardId"), sprint.get("state")))
                .containsExactly(List.of(1L, 1L, "closed"), List.of(2L, 1L, "active"));
    }

    @OnBothDeployments
    void excludedListsCostNoRequest(Deployment deployment) {
        SteppedConnect connect = SteppedConnect.loaded(deployment, 120, "issue.fields.exclude", "comments, worklog");

        assertThat(connect.issueIds()).hasSize(120);
        assertThat(connect.jira().counters().byEndpoint().keySet())
                .noneMatch(endpoint -> endpoint.contains("comment") || endpoint.contains("worklog"));
    }

    private static Struct only(List<IngestionRecord> records) {
        assertThat(records).hasSize(1);
        return (Struct) records.get(0).value();
    }
}
