package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;

/** The audit log, newest first. Its records name people in every part. Cloud's total counts the whole log. */
final class AuditEndpoints {
    private AuditEndpoints() {}

    static List<Route> routes(boolean cloud) {
        return List.of((cloud
                        ? Route.get("auditing/record", AuditEndpoints::records)
                        : Route.get("auditing/events", AuditEndpoints::events))
                .admin()
                .needs(Feature.AUDIT_LOG, 403));
    }

    private static Object records(Call call) {
        People people = call.site.people;
        Paging.Slice<Item> page = Paging.slice(
                inRange(call), call.count("offset", 0), Math.min(call.count("limit", 1000), Paging.cap(call, 1000)));
        call.points += page.rows().size();
        return object(
                "offset",
                page.startAt(),
                "limit",
                page.maxResults(),
                "total",
                call.visible(Kind.AUDIT).size(),
                "records",
                Json.each(
                        page.rows().subList(0, call.shortened(page.rows().size())),
                        item -> object(
                                "id",
                                item.id(),
                                "summary",
                                item.label(),
                                "remoteAddress",
                                "192.0.2.7",
                                "authorKey",
                                people.id(1),
                                "authorAccountId",
                                people.id(1),
                                "created",
                                Timestamps.of(time(call.site, item)),
                                "category",
                                "user management",
                                "eventSource",
                                "",
                                "objectItem",
                                object("id", people.id(2), "name", people.displayName(2), "typeName", "USER"),
                                "changedValues",
                                List.of(object(
                                        "fieldName",
                                        "Email",
                                        "changedFrom",
                                        people.email(3),
                                        "changedTo",
                                        people.email(2))),
                                "associatedItems",
                                List.of(object("id", people.id(3), "name", people.name(3), "typeName", "USER")))));
    }

    private static Object events(Call call) {
        People people = call.site.people;
        List<Item> events = inRange(call);
        String cursor = call.text("pageCursor");
        int offset = cursor.isEmpty()
                ? call.count("offset", 0)
                : 1 + events.stream().map(item -> cursor(call, item)).toList().indexOf(cursor);
        Paging.Slice<Item> page = Paging.slice(
                events, offset, Math.max(1, Math.min(call.count("limit", 200), Paging.cap(call, 100_000))));
        Object paging = object(
                "lastPage",
                page.isLast(),
                "size",
                page.rows().size(),
                "nextPageOffset",
                page.isLast() ? null : offset + page.rows().size(),
                "nextPageCursor",
                page.isLast() ? null : cursor(call, page.rows().get(page.rows().size() - 1)));
        return object(
                "pagingInfo",
                paging,
                "entities",
                Json.each(
                        page.rows(),
                        item -> object(
                                "timestamp",
                                Timestamps.withColon(time(call.site, item), ZoneOffset.UTC),
                                "author",
                                object(
                                        "name",
                                        people.name(1),
                                        "type",
                                        "user",
                                        "id",
                                        call.site.has(Quirk.AUDIT_AUTHOR_HAS_DIRECTORY_ID) ? "10101" : people.id(1),
                                        "uri",
                                        "/secure/ViewProfile.jspa?name=" + people.name(1)),
                                "type",
                                object("category", "user management", "action", item.label()),
                                "affectedObjects",
                                List.of(object("name", people.name(2), "type", "USER", "id", people.id(2))),
                                "changedValues",
                                List.of(object("key", "Email", "from", people.email(3), "to", people.email(2))),
                                "extraAttributes",
                                List.of(object("name", "Full name", "value", people.displayName(2))),
                                "source",
                                "192.0.2.7",
                                "system",
                                call.site.baseUrl,
                                "node",
                                "node1",
                                "method",
                                "Browser")));
    }

    private static String cursor(Call call, Item item) {
        return time(call.site, item).toEpochMilli() + "," + item.id();
    }

    private static List<Item> inRange(Call call) {
        Instant from = bound(call, "from", Instant.MIN);
        Instant to = bound(call, "to", Instant.MAX);
        return call.visible(Kind.AUDIT).stream()
                .filter(item -> !time(call.site, item).isBefore(from)
                        && !time(call.site, item).isAfter(to))
                .sorted(Comparator.comparing((Item item) -> time(call.site, item))
                        .thenComparing(Item::id)
                        .reversed())
                .toList();
    }

    private static Instant bound(Call call, String name, Instant open) {
        return call.text(name).isEmpty()
                ? open
                : Timestamps.parse(call.text(name))
                        .orElseThrow(() -> new Refusal(400, "The '" + name + "' date is not valid."));
    }

    private static Instant time(SiteState site, Item item) {
        return (Instant) item.attributes()
                .getOrDefault(
                        "at",
                        site.started
                                .truncatedTo(ChronoUnit.DAYS)
                                .minus(Duration.ofDays(10))
                                .plusSeconds(item.id()));
    }
}
