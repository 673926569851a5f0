package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The site-wide feeds of worklogs, which leave out the last minute and repeat rows at their boundary. */
final class WorklogEndpoints {
    private static final long HIDDEN_MILLIS = 60_000;

    private record Event(long worklogId, long time) {}

    private WorklogEndpoints() {}

    static List<Route> routes() {
        return List.of(
                Route.get("worklog/updated", call -> feed(call, updates(call))).login(),
                Route.get(
                                "worklog/deleted",
                                call -> feed(
                                        call,
                                        call.site.deletedWorklogs.entrySet().stream()
                                                .map(entry -> new Event(
                                                        entry.getKey(),
                                                        entry.getValue().toEpochMilli()))
                                                .toList()))
                        .login(),
                Route.post("worklog/list", WorklogEndpoints::list).login());
    }

    private static Object feed(Call call, List<Event> events) {
        long since = call.number("since", 0);
        long newest = call.site.clock.millis() - HIDDEN_MILLIS;
        List<Event> due = events.stream()
                .filter(event -> event.time() >= since && event.time() <= newest)
                .sorted(Comparator.comparing(Event::time).thenComparing(Event::worklogId))
                .toList();
        Paging.Slice<Event> page = Paging.slice(due, 0, call.site.limit(Limit.WORKLOG_FEED_PAGE));
        long until = page.rows().isEmpty()
                ? since
                : page.rows().get(page.rows().size() - 1).time();
        call.lightRows += page.rows().size();
        return object(
                "values",
                Json.each(
                        page.rows(),
                        event -> object(
                                "worklogId", event.worklogId(), "updatedTime", event.time(), "properties", List.of())),
                "since",
                since,
                "until",
                until,
                "lastPage",
                page.isLast(),
                "nextPage",
                page.isLast() ? null : "https://elsewhere.invalid" + call.request.path() + "?since=" + until);
    }

    /** Enough to fill a page: no worklog is older than its issue, and generated issues come oldest first. */
    private static List<Event> updates(Call call) {
        SiteState site = call.site;
        long since = call.number("since", 0);
        List<Event> events = new ArrayList<>();
        site.issues.touched().forEach(id -> events.addAll(updates(site, id, since)));
        int wanted = events.size() + site.limit(Limit.WORKLOG_FEED_PAGE) + 1;
        long latest = Long.MIN_VALUE;
        for (int index = site.workload.firstActiveAt(since); index < site.workload.size; index++) {
            Issue outline = site.workload.outline(index);
            if (events.size() < wanted) {
                latest = Math.max(latest, outline.updated);
            } else if (outline.created > latest) {
                break;
            }
            if (!site.issues.touched().contains(outline.id)) {
                events.addAll(updates(site, outline.id, since));
            }
        }
        return events;
    }

    private static List<Event> updates(SiteState site, long issueId, long since) {
        return Stream.ofNullable(site.issues.readable(issueId, true))
                .flatMap(issue -> issue.visibleWorklogs().stream())
                .map(worklog -> new Event(worklog.id(), worklog.updated().toEpochMilli()))
                .filter(event -> event.time() >= since)
                .toList();
    }

    private static Object list(Call call) {
        call.allowOnly("ids");
        List<Long> ids = call.body()
                .path("ids")
                .valueStream()
                .map(JsonNode::asLong)
                .distinct()
                .toList();
        if (ids.isEmpty() || ids.size() > 1000) {
            throw new Refusal(400, "Give 1 to 1000 worklog ids.");
        }
        ChildShapes shapes = new ChildShapes(call);
        List<Object> worklogs = new ArrayList<>();
        for (long id : ids) {
            call.site
                    .issues
                    .possibleOwners(id)
                    .forEach(issue -> issue.visibleWorklogs().stream()
                            .filter(worklog -> worklog.id() == id)
                            .forEach(worklog -> worklogs.add(shapes.worklog(issue.id, worklog))));
        }
        call.lightRows += worklogs.size();
        call.points += worklogs.size();
        return worklogs;
    }
}
