package io.headrace.jethro.split;

import org.jspecify.annotations.Nullable;

/**
 * Where a split resumes.
 *
 * @param from the SQL literal of the first value not wholly sent; null at the start
 * @param rows how many rows come before it
 */
public record SplitPosition(@Nullable String from, long rows, boolean finished) {
    public static final SplitPosition START = new SplitPosition(null, 0, false);
}
