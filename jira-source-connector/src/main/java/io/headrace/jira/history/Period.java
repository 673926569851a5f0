package io.headrace.jira.history;

import org.jspecify.annotations.Nullable;

/**
 * A stretch of time in which a field had a value.
 *
 * @param first the value as it was named at the start
 * @param value the value as it was last named
 * @param end null while it holds
 * @param inferred whether the history disagreed with the issue, so that the issue had to decide
 */
public record Period(
        Value first, Value value, Moment start, @Nullable Moment end, boolean inferred) {

    static Period from(Moment start, Value value) {
        return new Period(value, value, start, null, false);
    }

    Period named(Value later) {
        return new Period(first, later.or(value), start, end, inferred);
    }

    Period until(Moment moment) {
        return new Period(first, value, start, moment, inferred);
    }

    Period asInferred() {
        return new Period(first, value, start, end, true);
    }
}
