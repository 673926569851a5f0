package io.headrace.sandbox.warehouse;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.ZoneOffset.UTC;

import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Slas;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** SLA cycles on both sides of a month's end, and their attainment as worked out by hand. */
final class ScriptedSlas {
    @SuppressWarnings("TimeInStaticInitializer") // The views count from today, and all figures must share one.
    private static final LocalDate MONTH = LocalDate.now(UTC).minusMonths(2).withDayOfMonth(1);

    private final String reply;
    private final String fix;

    ScriptedSlas(JiraSimulator jira) {
        Slas slas = jira.slas();
        reply = slas.define("Time to reply");
        fix = slas.define("Time to fix");
        long reopened = jira.site().create("ALPHA");
        slas.add(reopened, reply, hour(-1), ofHours(4), hour(2));
        slas.add(reopened, reply, hour(3), ofHours(4), hour(8));
        slas.add(reopened, reply, hour(9), ofHours(4), hour(10));
        slas.add(reopened, fix, hour(0), ofDays(1000), null);
        slas.add(jira.site().create("ALPHA"), reply, hour(0), ofHours(4), null);
        slas.add(jira.site().create("ALPHA"), reply, hour(0), ofDays(1000), null);
        slas.add(jira.site().create("BETA"), reply, hour(0), ofHours(4), hour(5));
    }

    /** A query, with its rows. */
    Map<String, List<List<?>>> answers() {
        return Map.of(
                "SELECT month, project_key, sla, met, breached, running, attainment FROM sla_attainment"
                        + " WHERE field_id IN ('%s', '%s')".formatted(reply, fix),
                List.of(
                        List.of(MONTH.minusMonths(1), "ALPHA", "Time to reply", 1, 0, 0, 1),
                        List.of(MONTH, "ALPHA", "Time to reply", 1, 2, 1, 1.0 / 3),
                        Arrays.asList(MONTH, "ALPHA", "Time to fix", 0, 0, 1, null),
                        List.of(MONTH, "BETA", "Time to reply", 0, 1, 0, 0)));
    }

    private static Instant hour(int hour) {
        return MONTH.atStartOfDay().plusHours(hour).toInstant(UTC);
    }
}
