package io.headrace.jira.issue;

import static io.headrace.jira.issue.TestIssues.rows;
import static io.headrace.jira.issue.TestIssues.time;
import static io.headrace.jira.issue.TestIssues.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.table.RowStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class HistoryTest {
    private static final String STARTED = "{id:'9',created:'2026-01-01T02:00:00.000+0100',items:[{field:'summary'},"
            + "{field:'status',from:'1',fromString:'To Do',to:'3',toString:'Doing'}]}";
    private static final String MIGRATED = "{id:'10',created:1767229200000,items:[{field:'status',from:'3',to:'3'},"
            + "{field:'status',fieldtype:'custom',to:'77'}]}";
    private static final String DONE =
            "{id:'2',created:'1767312000000',items:[{field:'status',from:'3',to:'5',toString:'Done'}]}";

    private final Families families = TestIssues.everyStream();

    private Family render(String... histories) {
        return renderIn("status:{id:'5',name:'Done'}", histories);
    }

    private Family renderIn(String fields, String... histories) {
        ObjectNode issue = TestIssues.issue("created:'2026-01-01T00:00:00.000Z'," + fields);
        issue.set("changelog", TestIssues.json("{histories:[" + String.join(",", histories) + "]}"));
        return families.render(issue, FieldCatalog.EMPTY);
    }

    @Test
    void itemsAreNumberedByTimeAndThenIdHoweverTheyArrive() {
        Family family = render(DONE, MIGRATED, STARTED, MIGRATED);

        assertThat(values(family, "issue_changelogs"))
                .map(row -> tuple(row.get("ordinal"), row.get("historyId"), row.get("itemIndex")))
                .containsExactly(
                        tuple(0L, 9L, 0), tuple(1L, 9L, 1), tuple(2L, 10L, 0), tuple(3L, 10L, 1), tuple(4L, 2L, 0));
        assertThat(rows(family, "issue_changelogs").subList(0, 2)).isEqualTo(rows(render(STARTED), "issue_changelogs"));
    }

    @Test
    void eachStayInAStatusIsAPeriodAndTheLastIsOpen() {
        assertThat(values(render(DONE, MIGRATED, STARTED), "issue_status_periods"))
                .map(row -> tuple(
                        row.get("statusId"),
                        row.get("status"),
                        row.get("startDate"),
                        row.get("endDate"),
                        row.get("durationSeconds")))
                .containsExactly(
                        tuple(1L, "To Do", time("2026-01-01T00:00Z"), time("2026-01-01T01:00Z"), 3600L),
                        tuple(3L, "Doing", time("2026-01-01T01:00Z"), time("2026-01-02T00:00Z"), 23 * 3600L),
                        tuple(5L, "Done", time("2026-01-02T00:00Z"), null, null));
        assertThat(values(render(), "issue_status_periods"))
                .map(row -> tuple(row.get("statusId"), row.get("endDate")))
                .containsExactly(tuple(5L, null));
    }

    @Test
    void theOpenStayIsThePresentStatusWhereverTheHistoryEnds() {
        Family family = renderIn("status:{id:'6',name:'Closed'},resolutiondate:'2026-01-06T00:00:00.000Z'", STARTED);
        List<String> warned = List.of("status:not_in_history");

        assertThat(values(family, "issue_status_periods"))
                .map(row ->
                        tuple(row.get("status"), row.get("endDate"), row.get("durationSeconds"), row.get("warnings")))
                .containsExactly(
                        tuple("To Do", time("2026-01-01T01:00Z"), 3600L, List.of()),
                        tuple("Doing", time("2026-01-06T00:00Z"), null, warned),
                        tuple("Closed", null, null, warned));
        assertThat(values(renderIn("status:{id:'3',name:'Renamed'}", STARTED), "issue_status_periods"))
                .map(row -> row.get("status"))
                .containsExactly("To Do", "Renamed");
    }

    @Test
    void everyOwnedKeyStartsWithItsIssueSoThatNoTwoIssuesShareOne() {
        List<OwnedStream> children =
                families.streams().values().stream().skip(1).toList();

        assertThat(children)
                .allMatch(stream -> stream.keySchema().fields().get(0).name().equals("issueId"));
        assertThat(children)
                .filteredOn(RowStream::ordinal)
                .map(RowStream::name)
                .containsExactly(
                        "issue_changelogs", "issue_field_periods", "issue_sprint_periods", "issue_status_periods");
    }
}
