package io.headrace.jira.report;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.json.Times;
import io.headrace.jira.lists.Item;
import io.headrace.jira.lists.ListedStream;
import io.headrace.jira.lists.Lists;
import io.headrace.jira.objects.ReportObjects;
import io.headrace.jira.privacy.Privacy;
import io.headrace.jira.table.Reading;
import io.headrace.jira.table.TableStream;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The stream of sprint reports. It remembers those of closed sprints, which are most and seldom change. Thread-safe. */
public final class SprintReports extends TableStream implements ListedStream {
    public static final String NAME = ReportObjects.SPRINT_REPORTS.name();

    /** A closed sprint's report still follows its board's filter and columns, and loses deleted issues. */
    private static final Duration LONGEST_KEPT = Duration.ofDays(1);

    private final Privacy privacy;
    private final InstantSource jiraClock;
    private final InstantSource steadyClock;
    private final Map<RowKey, Kept> kept = new ConcurrentHashMap<>();

    /** @param sprint as it was listed when the report was read */
    private record Kept(Row row, JsonNode sprint, Instant until) {}

    public SprintReports(Privacy privacy, InstantSource jiraClock, InstantSource steadyClock) {
        super(NAME, ReportObjects.SPRINT_REPORTS.doc(), ReportObjects.SPRINT_REPORTS.table(), privacy.shape());
        this.privacy = privacy;
        this.jiraClock = jiraClock;
        this.steadyClock = steadyClock;
    }

    @Override
    public void read(Lists lists, Supplier<Map<RowKey, List<Long>>> sentBefore, Rows rows) {
        reports(lists).forEach((key, row) -> rows.add(row, (Long) key.parts().get(0)));
    }

    /** The reports that can be had, by the ids of board and sprint. */
    public Map<RowKey, Row> reports(Lists lists) {
        Map<RowKey, Row> reports = new LinkedHashMap<>();
        Map<RowKey, JsonNode> due = new HashMap<>();
        Instant now = steadyClock.instant();
        kept.values().removeIf(report -> !now.isBefore(report.until));
        Predicate<Item> isDue = sprint -> {
            RowKey key = RowKey.of(sprint.parentId(), sprint.json().path("id").asLong());
            Kept report = kept.get(key);
            if (report != null && report.sprint.equals(sprint.json())) {
                reports.put(key, report.row);
                return false;
            }
            due.put(key, sprint.json());
            return true;
        };
        lists.under(NAME, isDue)
                .flatMap(report -> table().row(report.json(), new Reading(report.parents(), privacy)).stream())
                .forEach(row -> {
                    reports.put(row.key(), row);
                    JsonNode sprint = requireNonNull(due.get(row.key()));
                    kept.put(row.key(), new Kept(row, sprint, now.plus(timeToKeep(sprint))));
                });
        return reports;
    }

    /** As long as the sprint has been closed, since the last edits may reach its report late. */
    private Duration timeToKeep(JsonNode sprint) {
        Instant closed = Times.instant(sprint.path("completeDate"));
        return closed == null || !sprint.path("state").asText().equalsIgnoreCase("closed")
                ? Duration.ZERO
                : Collections.min(List.of(Duration.between(closed, jiraClock.instant()), LONGEST_KEPT));
    }
}
