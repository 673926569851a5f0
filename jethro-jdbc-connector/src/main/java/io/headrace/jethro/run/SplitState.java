package io.headrace.jethro.run;

import io.headrace.jethro.split.Plan;
import io.headrace.jethro.split.Position;
import org.jspecify.annotations.Nullable;

/** The stored state of one split. Only its reader writes it. */
record SplitState(
        String planId,
        int attempt,
        Position position,
        @Nullable String failure) {
    /** Whether the reader has done all it can in this attempt of the run. */
    boolean hasEnded(Plan current, int runAttempt) {
        return planId.equals(current.id()) && (position.finished() || (failure != null && attempt == runAttempt));
    }
}
