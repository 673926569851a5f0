package io.headrace.sandbox.warehouse;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import io.headrace.simulator.jira.History;
import io.headrace.simulator.jira.IssueTruth;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.Request;
import io.headrace.simulator.jira.Worklog;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows that each view should have, worked out from the simulator by walking through issues and days. */
final class ExpectedViews {
    private record Stay(
            long status, Instant start, @Nullable Instant end) {
        boolean covers(Instant time) {
            return !start.isAfter(time) && (end == null || end.isAfter(time));
        }
    }

    private final JiraSimulator jira;
    private final Instant now;
    private final List<IssueTruth> issues;
    private final Map<Long, List<Stay>> stays = new HashMap<>();
    private final Map<Long, Double> points = new HashMap<>();

    ExpectedViews(JiraSimulator jira, Instant now) {
        this.jira = jira;
        this.now = now;
        issues = jira.truth().issues();
        for (IssueTruth issue : issues) {
            stays.put(issue.id(), staysOf(issue));
            // The truth has no custom fields.
            Request request = Request.get("/rest/api/2/issue/" + issue.id() + "?fields=" + AwkwardIssues.STORY_POINTS);
            points.put(
                    issue.id(),
                    jira.handle(request.signedIn())
                            .json()
                            .required("fields")
                            .path(AwkwardIssues.STORY_POINTS)
                            .asDouble());
        }
    }

    List<List<?>> cycleTime() {
        List<List<?>> rows = new ArrayList<>();
        for (IssueTruth issue : issues.stream().filter(this::isDone).toList()) {
            Instant done = doneAt(issue);
            Instant started = stays(issue).stream()
                    .filter(stay -> category(stay.status()).equals("indeterminate"))
                    .map(Stay::start)
                    .findFirst()
                    .orElse(null);
            rows.add(Arrays.asList(
                    issue.key(),
                    started,
                    done,
                    started == null ? null : days(started, done),
                    days(stays(issue).get(0).start(), done)));
        }
        return rows;
    }

    List<List<?>> timeInStatus() {
        List<List<?>> rows = new ArrayList<>();
        for (IssueTruth issue : issues) {
            stays(issue).stream().collect(groupingBy(Stay::status)).forEach((status, visits) -> {
                double days = visits.stream()
                        .mapToDouble(stay -> days(stay.start(), Objects.requireNonNullElse(stay.end(), now)))
                        .sum();
                boolean current = visits.stream().anyMatch(stay -> stay.end() == null);
                rows.add(List.of(issue.key(), status, name(status), category(status), visits.size(), current, days));
            });
        }
        return rows;
    }

    List<List<?>> cumulativeFlow() {
        List<List<?>> rows = new ArrayList<>();
        withoutSubtasksByProject()
                .forEach((project, members) -> members.stream()
                        .flatMap(issue -> stays(issue).stream())
                        .collect(groupingBy(Stay::status))
                        .forEach((status, visits) -> {
                            Instant first = Collections.min(
                                    visits.stream().map(Stay::start).toList());
                            day(first).datesUntil(day(now).plusDays(1)).forEach(day -> {
                                Instant evening = day.plusDays(1)
                                        .atStartOfDay(UTC)
                                        .toInstant()
                                        .minusNanos(1);
                                long count = visits.stream()
                                        .filter(stay -> stay.covers(evening))
                                        .count();
                                rows.add(List.of(day, project, status, name(status), count));
                            });
                        }));
        return rows;
    }

    List<List<?>> throughput() {
        List<List<?>> rows = new ArrayList<>();
        withoutSubtasksByProject().forEach((project, members) -> {
            Map<LocalDate, List<IssueTruth>> weeks = members.stream()
                    .filter(this::isDone)
                    .collect(groupingBy(issue -> day(doneAt(issue)).with(DayOfWeek.MONDAY)));
            LocalDate week = weeks.isEmpty() ? LocalDate.MAX : Collections.min(weeks.keySet());
            for (; !week.isAfter(day(now)); week = week.plusWeeks(1)) {
                List<IssueTruth> done = weeks.getOrDefault(week, List.of());
                rows.add(List.of(week, project, done.size(), points(done)));
            }
        });
        return rows;
    }

    List<List<?>> workLogged() {
        List<List<?>> rows = new ArrayList<>();
        for (IssueTruth issue : issues) {
            issue.worklogs().stream()
                    .collect(groupingBy(
                            Worklog::author, groupingBy(work -> day(work.created()), summingLong(Worklog::seconds))))
                    .forEach((author, byDay) -> byDay.forEach((day, seconds) -> rows.add(List.of(
                            day,
                            issue.key(),
                            jira.people().id(author),
                            jira.people().displayName(author),
                            seconds / 3600.0))));
        }
        return rows;
    }

    List<List<?>> epicRollup() {
        List<List<?>> rows = new ArrayList<>();
        for (IssueTruth epic : issues) {
            List<IssueTruth> members = descendants(epic);
            if (epic.type().equals("Epic") && !members.isEmpty()) {
                List<IssueTruth> done = members.stream().filter(this::isDone).toList();
                long seconds = seconds(epic)
                        + members.stream().mapToLong(ExpectedViews::seconds).sum();
                rows.add(List.of(
                        epic.key(),
                        epic.summary(),
                        members.size(),
                        members.stream().filter(ExpectedViews::isSubtask).count(),
                        done.size(),
                        points(members),
                        points(done),
                        seconds / 3600.0));
            }
        }
        return rows;
    }

    private List<Stay> staysOf(IssueTruth issue) {
        List<Stay> result = new ArrayList<>();
        long status = jira.catalogue().id(Kind.STATUSES, issue.status());
        Instant since = issue.created();
        for (History history : issue.histories()) {
            for (History.Change change : history.changes()) {
                if (change.field().equals("status") && !Objects.equals(change.from(), change.to())) {
                    Instant start = Collections.min(List.of(since, history.created()));
                    result.add(new Stay(id(change.from()), start, history.created()));
                    status = id(change.to());
                    since = history.created();
                }
            }
        }
        result.add(new Stay(status, since, null));
        return result;
    }

    private List<Stay> stays(IssueTruth issue) {
        return Objects.requireNonNull(stays.get(issue.id()));
    }

    private boolean isDone(IssueTruth issue) {
        return category(stays(issue).get(stays(issue).size() - 1).status()).equals("done");
    }

    private Instant doneAt(IssueTruth issue) {
        List<Stay> all = stays(issue);
        int first = all.size() - 1;
        while (first > 0 && category(all.get(first - 1).status()).equals("done")) {
            first--;
        }
        return first > 0 ? all.get(first).start() : Objects.requireNonNullElse(issue.resolved(), issue.created());
    }

    private List<IssueTruth> descendants(IssueTruth ancestor) {
        List<IssueTruth> found = new ArrayList<>();
        for (IssueTruth issue : issues) {
            if (issue.parent() == ancestor.id()) {
                found.add(issue);
                found.addAll(descendants(issue));
            }
        }
        return found;
    }

    private Map<String, List<IssueTruth>> withoutSubtasksByProject() {
        return issues.stream().filter(issue -> !isSubtask(issue)).collect(groupingBy(IssueTruth::projectKey));
    }

    private double points(List<IssueTruth> some) {
        return some.stream()
                .mapToDouble(issue -> Objects.requireNonNull(points.get(issue.id())))
                .sum();
    }

    private String name(long status) {
        return jira.catalogue().get(Kind.STATUSES, status).label();
    }

    /** Empty for a deleted status, whose category Jira no longer tells. */
    private String category(long status) {
        long category = jira.catalogue().get(Kind.STATUSES, status).parent();
        return jira.catalogue().has(Kind.STATUSES, status)
                ? jira.catalogue().get(Kind.STATUS_CATEGORIES, category).text("key")
                : "";
    }

    private static boolean isSubtask(IssueTruth issue) {
        return issue.type().equals("Sub-task");
    }

    private static long seconds(IssueTruth issue) {
        return issue.worklogs().stream().mapToLong(Worklog::seconds).sum();
    }

    private static long id(@Nullable String text) {
        return Long.parseLong(Objects.requireNonNull(text));
    }

    private static LocalDate day(Instant time) {
        return LocalDate.ofInstant(time, UTC);
    }

    private static double days(Instant from, Instant to) {
        return Duration.between(from, to).toNanos() / 86_400e9;
    }
}
