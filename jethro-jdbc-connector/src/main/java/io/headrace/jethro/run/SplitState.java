package io.headrace.jethro.run;

import io.headrace.jethro.split.Plan;
import io.headrace.jethro.split.SplitPosition;
import org.jspecify.annotations.Nullable;

/** The stored state of one split. Only its reader writes it. */
record SplitState(
        String planId,
        int attempt,
        SplitPosition position,
        @Nullable String failure) {
    /** Whether the split has finished, or has failed in this attempt of the run. */
    boolean hasEnded(Plan current, int runAttempt) {
        return planId.equals(current.id()) && (position.finished() || (failure != null && attempt == runAttempt));
    }
}
