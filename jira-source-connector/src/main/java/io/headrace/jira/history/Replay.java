package io.headrace.jira.history;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.json.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The one replay, which turns a field's changes into periods that end in the issue as it is now. */
public final class Replay {

    private final Notation notation;
    private final List<Period> periods = new ArrayList<>();

    /** The places in {@link #periods} of those that hold. */
    private final List<Integer> open = new ArrayList<>();

    private Replay(Notation notation) {
        this.notation = notation;
    }

    /**
     * A field's periods, in the order in which they began.
     *
     * @param fields the fields, with its dates
     */
    public static List<Period> of(FieldLog log, JsonNode fields) {
        List<Period> whole = new Replay(log.notation()).run(log, fields);
        if (log.notation() == Notation.STATUS || whole.stream().noneMatch(Period::inferred)) {
            return whole;
        }
        // A long history is read after its issue, and may go further.
        List<Period> read = new Replay(log.notation()).run(log.upTo(Times.instant(fields.path("updated"))), fields);
        return read.stream().noneMatch(Period::inferred) && !isLongAfter(log, fields) ? read : whole;
    }

    /** An import can set {@code updated} to any date. Two reads of one issue are never a day apart. */
    private static boolean isLongAfter(FieldLog log, JsonNode fields) {
        Instant updated = Times.instant(fields.path("updated"));
        return updated == null
                || log.changes().stream()
                        .anyMatch(change -> Moment.of(change).isAfter(updated.plus(Duration.ofDays(1))));
    }

    private List<Period> run(FieldLog log, JsonNode fields) {
        List<Step> steps = log.steps();
        List<Value> present = log.present();
        Moment last = Moment.creation(fields.path("created"));
        become(
                steps.isEmpty()
                        ? Objects.requireNonNullElse(present, List.of())
                        : steps.get(0).before(),
                last,
                false);
        for (Step step : steps) {
            last = step.moment();
            rename(step.before());
            if (notation == Notation.STATUS) {
                become(List.of(), last, false);
            }
            become(step.after(), last, false);
        }
        if (present != null && !steps.isEmpty()) {
            rename(present);
            become(present, notation == Notation.STATUS ? lastSignOfAMove(last, fields) : last, true);
        }
        return periods;
    }

    /** Gives the open periods their values' later names. Recreating a field's context gives its options new ids, too. */
    private void rename(List<Value> later) {
        for (int place : open) {
            Period period = periods.get(place);
            Value value = period.value();
            Optional<Period> renamed = later.stream()
                    .filter(other -> isSame(value, other))
                    .findFirst()
                    .map(period::named);
            if (renamed.isEmpty() && notation != Notation.STATUS && !notation.logsElements()) {
                renamed = later.stream()
                        .filter(other -> other.hasTextOf(value) && !holds(other))
                        .findFirst()
                        .map(other -> period.named(other).asInferred());
            }
            periods.set(place, renamed.orElse(period));
        }
    }

    /** Closes the periods of other values, and opens those that are missing. */
    private void become(List<Value> values, Moment moment, boolean inferred) {
        for (Iterator<Integer> places = open.iterator(); places.hasNext(); ) {
            int place = places.next();
            Period period = periods.get(place);
            if (values.stream().noneMatch(value -> isSame(period.value(), value))) {
                periods.set(place, (inferred ? period.asInferred() : period).until(moment));
                places.remove();
            }
        }
        for (Value value : values) {
            if (!holds(value)) {
                open.add(periods.size());
                periods.add(inferred ? Period.from(moment, value).asInferred() : Period.from(moment, value));
            }
        }
    }

    private boolean holds(Value value) {
        return open.stream().anyMatch(place -> isSame(periods.get(place).value(), value));
    }

    private boolean isSame(Value held, Value other) {
        boolean byName = notation == Notation.STATUS && (held.id() == null || other.id() == null);
        return (byName && held.text() != null)
                ? held.text().equalsIgnoreCase(other.text())
                : held.equals(other) || notation.isSame(held, other);
    }

    /** Not {@code updated}, which would move the stay at every edit. */
    private static Moment lastSignOfAMove(Moment logged, JsonNode fields) {
        return Stream.of(logged.date(), fields.path("resolutiondate"), fields.path("statuscategorychangedate"))
                .map(date -> new Moment(logged.position(), date, Times.instant(date)))
                .max(Comparator.comparing(Moment::time, Comparator.nullsFirst(Comparator.naturalOrder())))
                .orElseThrow();
    }
}
