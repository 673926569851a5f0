package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;
import static java.util.stream.Collectors.toMap;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Jira's report of one sprint on one board, worked out from the histories of the board's issues. */
final class SprintReport {
    private static final String POINTS = CustomValues.PREFIX + StandardCatalogue.STORY_POINTS_FIELD;
    private static final String SPRINTS = CustomValues.PREFIX + StandardCatalogue.SPRINT_FIELD;

    private enum Outcome {
        COMPLETED("completedIssues", "completedIssues"),
        NOT_COMPLETED("issuesNotCompletedInCurrentSprint", "issuesNotCompleted"),
        REMOVED("puntedIssues", "puntedIssues"),
        COMPLETED_OUTSIDE("issuesCompletedInAnotherSprint", "issuesCompletedInAnotherSprint");

        final String list;
        final String sums;

        Outcome(String list, String sums) {
            this.list = list;
            this.sums = sums;
        }
    }

    private record Line(
            Issue issue,
            Outcome outcome,
            boolean added,
            @Nullable Double first,
            @Nullable Double last) {}

    private final Call call;
    private final SiteState site;
    private final Item sprint;
    private final Instant start;
    private final Instant end;

    private SprintReport(Call call, Item sprint) {
        this.call = call;
        this.site = call.site;
        this.sprint = sprint;
        start = date("startDate");
        end = date("completeDate");
    }

    static List<Route> routes() {
        return List.of(Route.get(
                        "greenhopper/rapid/charts/sprintreport",
                        call -> new SprintReport(call, item(call, Kind.SPRINTS, "sprintId"))
                                .on(item(call, Kind.BOARDS, "rapidViewId")))
                .unpublished()
                .needs(Feature.JIRA_SOFTWARE, 404));
    }

    private static Item item(Call call, Kind kind, String parameter) {
        Item found = call.visible(kind).stream()
                .filter(item -> item.id() == call.number(parameter, 0) && !item.is("private"))
                .findFirst()
                .orElseThrow(() -> new Refusal(404, "It does not exist or you do not have permission to view it."));
        return Call.sound(found);
    }

    private Instant date(String name) {
        Object text = SprintShapes.of(site, sprint, "originBoardId").get(name);
        return text == null
                ? site.clock.instant()
                : OffsetDateTime.parse(text.toString()).toInstant();
    }

    private Object on(Item board) {
        SearchPlan plan =
                JqlCompiler.compile(site, AgileEndpoints.jql(board), true).unordered();
        List<Line> lines = new SearchResults(site, plan, site.clock.millis(), 0)
                .page(0, Integer.MAX_VALUE).stream()
                        .flatMap(id -> Stream.ofNullable(site.issues.readable(id, true)))
                        .filter(issue -> issue.type != StandardCatalogue.SUBTASK)
                        .flatMap(issue -> line(issue).stream())
                        .toList();
        Map<String, @Nullable Object> contents = object();
        for (Outcome outcome : Outcome.values()) {
            List<Line> own = Issue.without(lines, line -> line.outcome != outcome);
            Json.with(
                    contents,
                    outcome.list,
                    Json.each(own, this::shape),
                    outcome.sums + "InitialEstimateSum",
                    sum(own.stream().map(Line::first)),
                    outcome.sums + "EstimateSum",
                    sum(own.stream().map(Line::last)));
        }
        contents.put(
                "issueKeysAddedDuringSprint",
                lines.stream().filter(Line::added).collect(toMap(line -> site.issues.key(line.issue), line -> true)));
        return object(
                "contents",
                contents,
                "sprint",
                object(
                        "id",
                        sprint.id(),
                        "name",
                        sprint.label(),
                        "state",
                        sprint.text("state").toUpperCase(Locale.ROOT)));
    }

    private Optional<Line> line(Issue issue) {
        Instant created = Instant.ofEpochMilli(issue.created);
        return Stream.concat(Stream.of(start, created), issue.histories.stream().map(History::created))
                .filter(time ->
                        !time.isBefore(start) && !time.isBefore(created) && !time.isAfter(end) && isIn(issue, time))
                .min(Comparator.naturalOrder())
                .map(entry -> new Line(
                        issue, outcome(issue, entry), entry.isAfter(start), points(issue, entry), points(issue, end)));
    }

    private Outcome outcome(Issue issue, Instant entry) {
        if (!isIn(issue, end)) {
            return Outcome.REMOVED;
        }
        if (!isDone(issue, end)) {
            return Outcome.NOT_COMPLETED;
        }
        return isDone(issue, entry) ? Outcome.COMPLETED_OUTSIDE : Outcome.COMPLETED;
    }

    private boolean isIn(Issue issue, Instant time) {
        return nextChange(issue, SPRINTS, time)
                .map(change ->
                        List.of(Objects.toString(change.from(), "").split(", ")).contains(sprint.idText()))
                .orElse(issue.sprints.contains(sprint.id()));
    }

    /** Done is the board's last column. */
    private static boolean isDone(Issue issue, Instant time) {
        long status = nextChange(issue, "status", time)
                .map(History.Change::from)
                .map(Long::parseLong)
                .orElse(issue.status);
        return status == StandardCatalogue.WORKFLOW.get(StandardCatalogue.WORKFLOW.size() - 1);
    }

    private @Nullable Double points(Issue issue, Instant time) {
        Optional<History.Change> next = nextChange(issue, POINTS, time);
        Optional<String> text = next.isPresent()
                ? next.map(History.Change::fromText)
                : CustomValues.searchable(
                                site, issue, site.catalogue.get(Kind.FIELDS, StandardCatalogue.STORY_POINTS_FIELD))
                        .stream()
                        .findFirst();
        return text.filter(number -> !number.isEmpty()).map(Double::valueOf).orElse(null);
    }

    private static Optional<History.Change> nextChange(Issue issue, String fieldId, Instant after) {
        return issue.histories.stream()
                .filter(history -> history.created().isAfter(after))
                .flatMap(history -> history.changes().stream())
                .filter(change -> fieldId.equals(change.fieldId()))
                .findFirst();
    }

    private Object shape(Line line) {
        Issue issue = line.issue;
        call.points++;
        return object(
                "id",
                issue.id,
                "key",
                site.issues.key(issue),
                "summary",
                issue.summary,
                "done",
                isDone(issue, end),
                "statusId",
                Long.toString(issue.status),
                "typeId",
                Long.toString(issue.type),
                "assigneeName",
                issue.assignee < 0 ? null : site.people.displayName(issue.assignee),
                "estimateStatistic",
                statistic(line.first),
                "currentEstimateStatistic",
                statistic(line.last));
    }

    private static Object statistic(@Nullable Double value) {
        return object("statFieldId", POINTS, "statFieldValue", object("value", value));
    }

    private Object sum(Stream<@Nullable Double> estimates) {
        Double sum = estimates
                .filter(Objects::nonNull)
                .reduce(Double::sum)
                .orElse(site.has(Quirk.EMPTY_SUMS_HAVE_NO_VALUE) ? null : Double.valueOf(0));
        return object("value", sum, "text", String.valueOf(sum));
    }
}
