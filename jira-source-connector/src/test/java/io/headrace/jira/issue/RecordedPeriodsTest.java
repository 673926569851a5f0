package io.headrace.jira.issue;

import static io.headrace.jira.issue.TestIssues.values;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;

/** Replays each recorded issue that has a history. */
class RecordedPeriodsTest {
    private static final Families FAMILIES = TestIssues.everyStream();

    @Test
    void periodsNeverOverlapAndTheOpenOnesAreTheIssue() {
        Map<Path, FieldCatalog> catalogs = new HashMap<>();
        TestIssues.recorded("field").forEach((file, fields) -> catalogs.put(file.getParent(), FieldCatalog.of(fields)));
        List<Boolean> inferred = new ArrayList<>();
        TestIssues.recorded("issue|search|webhook|epic")
                .forEach((file, response) -> TestIssues.issuesIn(response)
                        .filter(issue -> !issue.at("/changelog/histories").isEmpty())
                        .forEach(issue -> {
                            Family family =
                                    FAMILIES.render(issue, catalogs.getOrDefault(file.getParent(), FieldCatalog.EMPTY));
                            List<Struct> periods = values(family, "issue_field_periods");
                            assertNoOverlap(periods);
                            assertOpenPeriods(issue.path("fields"), family);
                            inferred.add(periods.stream().anyMatch(row -> row.getBoolean("inferred")));
                        }));

        // Most of these were recorded with only some of their fields, and a missing field counts as cleared.
        assertThat(inferred).hasSize(126).filteredOn(Boolean::booleanValue).hasSize(56);
    }

    private static void assertNoOverlap(List<Struct> periods) {
        Map<List<Object>, Struct> previous = new HashMap<>();
        for (Struct row : periods) {
            Struct before = previous.put(Arrays.asList(row.get("fieldId"), row.get("valueId"), row.get("value")), row);
            if (before != null) {
                assertThat((Date) before.get("endDate")).as("%s", before).isBeforeOrEqualTo((Date)
                        row.get("startDate"));
            }
        }
    }

    private static void assertOpenPeriods(JsonNode fields, Family family) {
        for (String field : List.of(
                "priority", "resolution", "issuetype", "project", "components", "fixVersions", "versions", "status")) {
            if (!field.equals("status") || fields.hasNonNull(field)) {
                assertOpen(
                        family,
                        field,
                        "value",
                        elements(fields.path(field))
                                .map(value -> (value.isObject() ? value.path("name") : value).asText(null)));
            }
        }
        for (String field : List.of("assignee", "reporter")) {
            assertOpen(
                    family,
                    field,
                    "value",
                    elements(fields.path(field))
                            .map(user -> user.path("displayName").asText(null)));
        }
        for (String field : List.of("summary", "labels")) {
            assertOpen(
                    family,
                    field,
                    "value",
                    elements(fields.path(field)).map(text -> text.asText().replace("\0", "")));
        }
        assertOpen(
                family,
                "attachment",
                "valueId",
                elements(fields.path("attachment")).map(file -> file.path("id").asText(null)));
        assertOpen(
                family,
                "issuelinks",
                "valueId",
                elements(fields.path("issuelinks"))
                        .map(link -> link.findPath("key").asText(null)));
        values(family, "issue_field_values").stream()
                .filter(row ->
                        row.get("valueId") != null || row.get("numberValue") != null || row.get("dateValue") != null)
                .collect(groupingBy(row -> row.getString("fieldId")))
                .forEach((field, rows) ->
                        assertOpen(family, field, "value", rows.stream().map(row -> row.getString("value"))));
    }

    private static Stream<JsonNode> elements(JsonNode field) {
        return field.isArray()
                ? field.valueStream()
                : Stream.of(field).filter(value -> !value.isNull() && !value.isMissingNode());
    }

    private static void assertOpen(Family family, String fieldId, String column, Stream<String> expected) {
        assertThat(values(family, "issue_field_periods").stream()
                        .filter(row -> row.get("fieldId").equals(fieldId) && row.get("endDate") == null)
                        .map(row -> row.getString(column)))
                .as("%s of %s", fieldId, family.key())
                .containsExactlyInAnyOrderElementsOf(expected.toList());
    }
}
