package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sprint as the agile API lists it, and as each deployment embeds it in an issue. Its attributes {@code startDate},
 * {@code endDate}, {@code activatedDate} and {@code completeDate} are instants; without them it went as planned.
 */
final class SprintShapes {
    private SprintShapes() {}

    static Map<String, @Nullable Object> of(SiteState site, Item sprint, String boardProperty) {
        String state = sprint.text("state").isEmpty() ? "future" : sprint.text("state");
        Instant start = date(
                sprint,
                "startDate",
                site.started.truncatedTo(ChronoUnit.DAYS).minus(Duration.ofDays(state.equals("closed") ? 21 : 7)));
        Instant end = date(sprint, "endDate", start.plus(Duration.ofDays(14)));
        ZoneId zone = site.cloud ? ZoneOffset.UTC : Timestamps.SITE_ZONE;
        boolean started = !state.equals("future");
        Map<String, @Nullable Object> shape = object(
                "id",
                sprint.id(),
                "name",
                sprint.label(),
                "state",
                state,
                boardProperty,
                sprint.parent(),
                "goal",
                sprint.text("goal"),
                "startDate",
                started ? Timestamps.withColon(start, zone) : null,
                "endDate",
                started ? Timestamps.withColon(end, zone) : null,
                "completeDate",
                state.equals("closed") ? Timestamps.withColon(date(sprint, "completeDate", end), zone) : null);
        return site.cloud
                ? shape
                : Json.with(
                        shape,
                        "activatedDate",
                        started ? Timestamps.withColon(date(sprint, "activatedDate", start), zone) : null);
    }

    private static Instant date(Item sprint, String attribute, Instant otherwise) {
        return (Instant) sprint.attributes().getOrDefault(attribute, otherwise);
    }

    static Object embedded(SiteState site, long id) {
        Item item = site.catalogue.get(Kind.SPRINTS, id);
        Map<String, @Nullable Object> sprint = of(site, item, site.cloud ? "boardId" : "rapidViewId");
        if (site.cloud) {
            return sprint;
        }
        Json.with(
                sprint,
                "state",
                String.valueOf(sprint.get("state")).toUpperCase(Locale.ROOT),
                "sequence",
                id,
                "autoStartStop",
                false,
                "synced",
                false);
        Stream<String> keys = Stream.of(
                "id",
                "rapidViewId",
                "state",
                "name",
                "startDate",
                "endDate",
                "completeDate",
                "activatedDate",
                "sequence",
                "goal",
                "autoStartStop",
                "synced");
        int address = site.has(Quirk.SPRINT_ADDRESS_VARIES) ? site.random.nextInt() : Long.hashCode(Workload.mix(id));
        return (site.has(Quirk.SPRINT_KEYS_ARE_SORTED) ? keys.sorted() : keys)
                .map(key -> key + "=" + Objects.toString(sprint.get(key), "<null>"))
                .collect(Collectors.joining(
                        ",",
                        "com.atlassian.greenhopper.service.sprint.Sprint@" + Integer.toHexString(address) + "[",
                        "]"));
    }
}
