package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Service Management's SLAs. Starting, pausing and stopping are edits of the issue; a breach comes by itself. */
public final class Slas {
    private final SiteState state;
    private final Site site;
    private volatile Duration breachLag = Duration.ZERO;

    Slas(SiteState state) {
        this.state = state;
        site = new Site(state);
    }

    /** Adds an SLA, and gives the id of its field. */
    public String define(String name) {
        return site.addField(name, FieldType.SLA);
    }

    /** Starts a cycle now, unless one is ongoing. */
    public void start(long issueId, String fieldId, Duration goal) {
        if (cycles(issueId).stream()
                .noneMatch(cycle -> cycle.ongoing() && cycle.fieldId().equals(fieldId))) {
            add(issueId, fieldId, state.stamp(), goal, null);
        }
    }

    /** Adds a cycle that was never paused; without a stop it is ongoing. Add an SLA's cycles oldest first. */
    public void add(long issueId, String fieldId, Instant start, Duration goal, @Nullable Instant stop) {
        SlaCycle cycle = new SlaCycle(fieldId, start, goal, Duration.ZERO, null, stop);
        site.edit(issueId, edit -> edit.issue.slas = Issue.with(edit.issue.slas, cycle));
    }

    public void pause(long issueId, String fieldId) {
        changeOngoing(
                issueId,
                fieldId,
                old -> old.paused()
                        ? old
                        : new SlaCycle(fieldId, old.start(), old.goal(), old.idle(), state.stamp(), null));
    }

    public void resume(long issueId, String fieldId) {
        changeOngoing(issueId, fieldId, old -> {
            Instant now = state.stamp();
            Duration idle = Duration.between(old.start(), now).minus(old.elapsed(now));
            return new SlaCycle(fieldId, old.start(), old.goal(), idle, null, null);
        });
    }

    public void stop(long issueId, String fieldId) {
        changeOngoing(
                issueId,
                fieldId,
                old -> new SlaCycle(fieldId, old.start(), old.goal(), old.idle(), old.pausedAt(), state.stamp()));
    }

    /** Moves the deadline, as a new priority does. An administrator's new goal leaves {@code updated} as it is. */
    public void changeGoal(long issueId, String fieldId, Duration goal, boolean movesUpdated) {
        changeOngoing(
                issueId,
                fieldId,
                movesUpdated,
                old -> new SlaCycle(fieldId, old.start(), goal, old.idle(), old.pausedAt(), null));
    }

    /** How long after its deadline an ongoing cycle is shown as breached. */
    public void breachLag(Duration lag) {
        breachLag = lag;
    }

    /** The truth: every cycle of the issue, each SLA's oldest first. */
    public List<SlaCycle> cycles(long issueId) {
        synchronized (state) {
            Issue issue = state.issues.current(issueId);
            return issue == null ? List.of() : issue.slas;
        }
    }

    public boolean isBreached(SlaCycle cycle) {
        return cycle.breached(state.clock.instant());
    }

    private void changeOngoing(long issueId, String fieldId, UnaryOperator<SlaCycle> change) {
        changeOngoing(issueId, fieldId, true, change);
    }

    private void changeOngoing(long issueId, String fieldId, boolean movesUpdated, UnaryOperator<SlaCycle> change) {
        site.edit(
                issueId,
                edit -> (movesUpdated ? edit : edit.keepUpdated()).issue.slas = edit.issue.slas.stream()
                        .map(old -> old.ongoing() && old.fieldId().equals(fieldId) ? change.apply(old) : old)
                        .toList());
    }

    /** The field's value as of now. An issue of no service project has none. */
    @Nullable
    Object value(Issue issue, Item field) {
        if (issue.slas.isEmpty()) {
            return null;
        }
        List<SlaCycle> cycles = Issue.without(issue.slas, cycle -> CustomValues.number(cycle.fieldId()) != field.id());
        return object(
                "id", Long.toString(field.id() % 1000),
                "name", field.label(),
                "_links",
                        object(
                                "self",
                                state.baseUrl + "/rest/servicedeskapi/request/" + issue.id + "/sla/"
                                        + field.id() % 1000),
                "completedCycles", Json.each(Issue.without(cycles, SlaCycle::ongoing), this::shape),
                "ongoingCycle",
                        cycles.stream()
                                .filter(SlaCycle::ongoing)
                                .findAny()
                                .map(this::shape)
                                .orElse(null));
    }

    private Object shape(SlaCycle cycle) {
        Instant now = state.clock.instant();
        boolean hasDeadline = !cycle.paused() || state.has(Quirk.PAUSED_SLA_HAS_BREACH_TIME);
        return object(
                "startTime", time(cycle.start()),
                "stopTime", cycle.stop() == null ? null : time(cycle.stop()),
                "breachTime", hasDeadline ? time(cycle.deadline(now)) : null,
                "breached", cycle.breached(now.minus(breachLag)),
                "paused", cycle.ongoing() ? cycle.paused() : null,
                "withinCalendarHours", cycle.ongoing() ? now.getEpochSecond() / 3600 % 2 == 0 : null,
                "goalDuration", duration(cycle.goal()),
                "elapsedTime", duration(cycle.elapsed(now)),
                "remainingTime", duration(cycle.goal().minus(cycle.elapsed(now))));
    }

    private Object time(Instant time) {
        return object(
                "iso8601",
                Timestamps.of(time).replaceFirst("\\.\\d{3}", ""),
                "jira",
                Timestamps.of(time),
                "friendly",
                Duration.between(time, state.clock.instant()).toMinutes() + " minutes ago",
                "epochMillis",
                state.has(Quirk.SLA_TIMES_HAVE_EPOCH_MILLIS) ? time.toEpochMilli() : null);
    }

    private static Object duration(Duration length) {
        return object("millis", length.toMillis(), "friendly", length.toMinutes() + "m");
    }
}
