package io.headrace.jira.domain;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.MarkedIssue;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.link.RemoteLinks;
import io.headrace.jira.objects.Catalogue;
import io.headrace.jira.privacy.Privacy;
import io.headrace.jira.privacy.PrivacyClass;
import io.headrace.jira.table.Column;
import io.headrace.jira.table.Reading;
import io.headrace.jira.table.RowStream;
import io.headrace.jira.table.Table;
import io.headrace.jira.table.TableStream;
import io.headrace.mirror.row.Row;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What raw and domain streams declare about their columns, and what follows from it. */
class DeclarationsTest {
    private static final Map<String, String> PSEUDONYMIZE =
            Map.of("personal.data", "pseudonymize", "personal.data.key", "0123456789abcdef");
    private static final Map<String, String> DROP = Map.of("personal.data", "drop");

    @Test
    void everyTextColumnHasAPrivacyClass() {
        assertThat(streams(Map.of()).values())
                .allSatisfy(stream -> assertThat(undeclared(stream.columns()))
                        .as("columns of %s without a privacy class", stream.name())
                        .isEmpty());
    }

    @Test
    void aColumnWithoutAClassIsSentOnlyWherePersonalDataIsKept() {
        Table table = Table.of("Note", Column.string("text", "text", ""));
        JsonNode note = JsonNodeFactory.instance.objectNode().put("text", "Ann");

        assertThat(undeclared(table.columns())).containsExactly("text");
        assertThat(Stream.of(Privacy.KEEP, Privacy.pseudonymize("key"), Privacy.DROP))
                .map(privacy -> table.value(note, new Reading(MissingNode.getInstance(), privacy))
                        .get("text"))
                .containsExactly("Ann", null, null);
    }

    @Test
    void noMarkedPersonIsInAnyDomainRow() {
        assertThat(domainOutput(Map.of())).contains("marked", "prose");
        assertThat(domainOutput(PSEUDONYMIZE)).contains("prose").doesNotContainIgnoringCase("marked");
        assertThat(domainOutput(DROP)).doesNotContainIgnoringCase("marked", "prose");
    }

    @Test
    void everyStreamThatPersonalDataAltersSaysSo() {
        Map<String, List<Row>> kept = rows(Map.of(), MarkedIssue.ISSUE);
        Map<String, RowStream> dropping = streams(DROP);

        rows(DROP, MarkedIssue.ISSUE)
                .forEach((name, rows) -> assertThat(dropping.get(name).restrictions())
                        .as(name)
                        .hasSizeBetween(rows.equals(kept.get(name)) ? 0 : 1, 1));
        assertThat(streams(Map.of()).values())
                .allMatch(stream -> stream.restrictions().isEmpty());
        assertThat(List.of("statuses", "project_versions", "domain.issue_labels", "domain.sprints"))
                .allMatch(name -> dropping.get(name).restrictions().size() == 1);
        assertThat(dropping.get("domain.board_sprints").restrictions()).isEmpty();
        assertThat(streams(PSEUDONYMIZE).get("users").restrictions())
                .hasSize(1)
                .isNotEqualTo(dropping.get("users").restrictions());
    }

    @Test
    void withholdingRestrictsEveryStreamThatIsMadeFromIssues() {
        Map<String, RowStream> streams = streams(Map.of("restricted.content", "withhold"));
        Set<Integer> withholding = streams.get("domain.board_issues").restrictions();

        assertThat(withholding).hasSize(1);
        assertThat(rows(Map.of(), MarkedIssue.ISSUE).keySet())
                .filteredOn(
                        name -> !List.of("domain.accounts", "domain.sprints").contains(name))
                .allMatch(name -> streams.get(name).restrictions().equals(withholding));
        assertThat(streams.get("domain.board_sprints").restrictions()).isEmpty();
    }

    @Test
    void aRowSaysWhenItWasEditedOnlyIfThatDateCountsInItsHash() {
        Instant edited = Instant.parse("2026-02-03T04:05:06Z");
        JsonNode issue = MarkedIssue.ISSUE.deepCopy();
        Stream.of("/fields", "/fields/comment/comments/0", "/fields/worklog/worklogs/0")
                .forEach(pointer -> ((ObjectNode) issue.at(pointer)).put("updated", edited.toString()));
        ((ObjectNode) issue.at("/fields/issuelinks/0/type")).put("outward", "blocks");
        RemoteLinks.holderIn(issue)
                .putArray("links")
                .addObject()
                .putObject("object")
                .put("url", "https://example.com/a/commit/" + "0".repeat(40));
        Map<String, RowStream> streams = streams(Map.of());
        Map<String, Instant> dates = new HashMap<>();

        rows(Map.of(), issue)
                .forEach((name, rows) -> dates.compute(
                        name,
                        (same, none) -> streams.get(name).changedAt(rows.get(0).value())));

        assertThat(dates)
                .isEqualTo(Map.of(
                        "comments",
                        edited,
                        "worklogs",
                        edited,
                        "domain.issue_comments",
                        edited,
                        "attachments",
                        Instant.EPOCH,
                        "issue_field_periods",
                        Instant.EPOCH,
                        "issue_sprint_periods",
                        Instant.EPOCH,
                        "issue_status_periods",
                        Instant.EPOCH,
                        "attachment_contents",
                        Instant.EPOCH,
                        "issue_changelogs",
                        Instant.EPOCH,
                        "domain.issue_changelogs",
                        Instant.EPOCH));
    }

    private static List<String> undeclared(List<Column> columns) {
        List<String> names = new ArrayList<>();
        for (Column column : columns) {
            if (column.privacyClass() == PrivacyClass.UNDECLARED) {
                names.add(column.name());
            }
            column.nested().ifPresent(table -> names.addAll(undeclared(table.columns())));
        }
        return names;
    }

    private static String domainOutput(Map<String, String> settings) {
        Map<String, List<Row>> rows = rows(settings, MarkedIssue.ISSUE);
        rows.keySet().removeIf(name -> !name.startsWith("domain."));
        return rows.toString();
    }

    private static Map<String, List<Row>> rows(Map<String, String> settings, JsonNode issue) {
        Map<String, List<Row>> byStream = new HashMap<>();
        families(conversion(settings))
                .render(issue, MarkedIssue.CATALOG)
                .rows()
                .forEach((stream, rows) -> byStream.put(stream.name(), rows));
        return byStream;
    }

    private static Map<String, RowStream> streams(Map<String, String> settings) {
        Conversion conversion = conversion(settings);
        int privacy = conversion.records().privacy().shape();
        Map<String, RowStream> streams = new HashMap<>(families(conversion).streams());
        Boards.streams(conversion).forEach(stream -> streams.put(stream.name(), stream));
        Catalogue.WITH_PRIVATE.forEach(object ->
                streams.put(object.name(), new TableStream(object.name(), object.doc(), object.table(), privacy)));
        return streams;
    }

    private static Families families(Conversion conversion) {
        return new Families(
                conversion.records(),
                conversion.site(),
                name -> true,
                JiraDomain.owned(conversion, new FixedDirectory(Map.of()), name -> true));
    }

    private static Conversion conversion(Map<String, String> settings) {
        return new Conversion(DomainSite.settings(settings), RecordSettings.of(settings), "https://jira.example.com");
    }
}
