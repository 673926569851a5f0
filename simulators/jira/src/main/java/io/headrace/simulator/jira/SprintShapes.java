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

/** A sprint as the agile API lists it, and as each deployment embeds it in an issue. */
final class SprintShapes {
    private SprintShapes() {}

    static Map<String, @Nullable Object> of(SiteState site, Item sprint, String boardProperty) {
        String state = sprint.text("state").isEmpty() ? "future" : sprint.text("state");
        Instant start =
                site.started.truncatedTo(ChronoUnit.DAYS).minus(Duration.ofDays(state.equals("closed") ? 21 : 7));
        ZoneId zone = site.cloud ? ZoneOffset.UTC : Timestamps.SITE_ZONE;
        String end = Timestamps.withColon(start.plus(Duration.ofDays(14)), zone);
        boolean started = !state.equals("future");
        return object(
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
                started ? end : null,
                "completeDate",
                state.equals("closed") ? end : null);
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
                "activatedDate",
                sprint.get("startDate"),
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
