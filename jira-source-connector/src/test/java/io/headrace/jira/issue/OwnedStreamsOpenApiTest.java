package io.headrace.jira.issue;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.jira.catalogue.OpenApi;
import io.headrace.jira.table.Column;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Atlassian leaves an issue's fields untyped, so each list is checked against the endpoint that serves its elements. */
class OwnedStreamsOpenApiTest {
    private static OpenApi api;

    @BeforeAll
    static void load() throws IOException {
        api = new OpenApi();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            attachments             | attachment/{id}          |                            |
            attachment_contents     | attachment/{id}          |                            |
            comments                | issue/{id}/comment       | comments[]                 |
            issue_affected_versions | version/{id}             |                            |
            issue_changelogs        | issue/{id}/changelog     | values[] values[].items[]  | ordinal itemIndex
            issue_components        | component/{id}           |                            |
            issue_fix_versions      | version/{id}             |                            |
            issue_links             | issueLink/{id}           |                            |
            issue_subtasks          | issueLink/{id}           | outwardIssue               |
            issue_transitions       | issue/{id}/transitions   | transitions[]              |
            votes                   | issue/{id}/votes         | voters[]                   |
            watchers                | issue/{id}/watchers      | watchers[]                 |
            worklogs                | issue/{id}/worklog       | worklogs[]                 |
            """)
    void everyPathIsDescribed(String stream, String endpoint, String elements, String computed) {
        List<Column> columns = TestIssues.everyStream().streams().get(stream).columns();

        assertThat(undescribed(columns, endpoint, elements == null ? "" : elements))
                .containsExactly(("issueId " + (computed == null ? "" : computed + " ") + "warnings").split(" "));
    }

    @Test
    void aUsersPathsAreDescribed() {
        assertThat(undescribed(IssueParts.USER.columns(), "user", "")).isEmpty();
    }

    private static Stream<String> undescribed(List<Column> columns, String endpoint, String elements) {
        return columns.stream()
                .filter(column -> !Stream.of(column.cloudPath().orElseThrow().split("\\|"))
                        .allMatch(path -> !path.startsWith("/")
                                && Stream.of(elements.split(" "))
                                        .anyMatch(element ->
                                                api.replyHas("/rest/api/2/" + endpoint, element + "." + path))))
                .map(Column::name);
    }
}
