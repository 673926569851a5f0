package io.headrace.jira.objects;

import static io.headrace.jira.objects.Endpoint.among;
import static io.headrace.jira.objects.Endpoint.object;
import static io.headrace.jira.table.Column.float64;
import static io.headrace.jira.table.Column.impersonal;
import static io.headrace.jira.table.Column.int32;
import static io.headrace.jira.table.Column.int64;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.headrace.jira.table.Column;
import java.math.BigDecimal;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Jira's own report of a sprint, from the private API behind its Reports page. */
public final class ReportObjects {
    private static final String COMPLETED = "completedIssues";
    private static final String NOT_COMPLETED = "issuesNotCompletedInCurrentSprint";
    private static final String REMOVED = "puntedIssues";
    private static final String COMPLETED_OUTSIDE = "issuesCompletedInAnotherSprint";

    private static final JiraList STARTED_SPRINTS =
            JiraList.of("sprint", among(AgileObjects.SPRINTS, ReportObjects::hasStarted));

    public static final CatalogueObject SPRINT_REPORTS = CatalogueObject.of(
            "sprint_reports",
            "Jira's own figures for a sprint that has started, as one board reports it. No wildcard selects it, since the API is"
                    + " private. An active sprint is read in every round; a closed one after a start, and ever less often up to once a day.",
            JiraList.ofPrivateApi(
                    "report",
                    object("/rest/greenhopper/1.0/rapid/charts/sprintreport")
                            .with("rapidViewId", "{board.id}")
                            .with("sprintId", "{sprint.id}")
                            .per(STARTED_SPRINTS)),
            Access.of(
                    "access to the board, with an unscoped API token or a personal access token: this private API may refuse OAuth and scoped tokens"),
            int64("boardId", "/board.id", "The board, whose filter, columns and estimates decide the figures.")
                    .key(),
            int64("sprintId", "/sprint.id", "Joins `sprints`.").key(),
            impersonal("estimateFieldId", "contents", "The field that estimates come from. Time is in seconds.")
                    .map(contents -> issues(contents)
                            .map(issue -> issue.at("/estimateStatistic/statFieldId"))
                            .filter(JsonNode::isTextual)
                            .findFirst()
                            .orElse(MissingNode.getInstance())),
            count("committedIssues", "Issues in the sprint at its start.", contents -> entered(contents, false)),
            onEntry("committedEstimate", "Their estimates at that time.", false),
            count("addedIssues", "Issues that joined later.", contents -> entered(contents, true)),
            onEntry("addedEstimate", "Their estimates when they joined.", true),
            count("completedIssues", "Issues done at its close, or by now.", COMPLETED),
            sum("completedEstimate", "completedIssues"),
            count("notCompletedIssues", "Issues in it and not done.", NOT_COMPLETED),
            sum("notCompletedEstimate", "issuesNotCompleted"),
            count("removedIssues", "Issues taken out of it.", REMOVED),
            sum("removedEstimate", "puntedIssues"),
            count("completedOutsideIssues", "Issues that were done outside it.", COMPLETED_OUTSIDE),
            sum("completedOutsideEstimate", "issuesCompletedInAnotherSprint"));

    private ReportObjects() {}

    public static boolean hasStarted(JsonNode sprint) {
        return !sprint.path("state").asText().equalsIgnoreCase("future");
    }

    private static Column count(String name, String doc, String list) {
        return count(name, doc, contents -> contents.path(list).valueStream());
    }

    private static Column count(String name, String doc, Function<JsonNode, Stream<JsonNode>> issues) {
        return figure(
                int32(name, "contents", doc),
                contents -> IntNode.valueOf((int) issues.apply(contents).count()));
    }

    /** Jira's initial sums will not do: they mix the issues that were added with those that were committed. */
    private static Column onEntry(String name, String doc, boolean added) {
        return figure(
                float64(name, "contents", doc),
                contents -> DoubleNode.valueOf(entered(contents, added)
                        .map(issue -> issue.at("/estimateStatistic/statFieldValue/value")
                                .decimalValue())
                        .reduce(BigDecimal.ZERO, BigDecimal::add)
                        .doubleValue()));
    }

    /** An empty sum has no value. */
    private static Column sum(String name, String stem) {
        return figure(
                float64(name, "contents", "Their last estimates in the sprint."),
                contents -> DoubleNode.valueOf(
                        contents.path(stem + "EstimateSum").path("value").asDouble()));
    }

    /** A private API can change without notice, and a reply of another shape must not read as zero. */
    private static Column figure(Column column, UnaryOperator<JsonNode> ofContents) {
        return column.map(contents ->
                contents.path(COMPLETED).isArray() ? ofContents.apply(contents) : MissingNode.getInstance());
    }

    private static Stream<JsonNode> entered(JsonNode contents, boolean afterStart) {
        JsonNode added = contents.path("issueKeysAddedDuringSprint");
        return issues(contents)
                .filter(issue -> added.path(issue.path("key").asText()).asBoolean() == afterStart);
    }

    private static Stream<JsonNode> issues(JsonNode contents) {
        return Stream.of(COMPLETED, NOT_COMPLETED, REMOVED, COMPLETED_OUTSIDE)
                .flatMap(list -> contents.path(list).valueStream());
    }
}
