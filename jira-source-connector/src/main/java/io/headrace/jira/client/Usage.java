package io.headrace.jira.client;

import java.time.Duration;

/**
 * What requests have cost.
 *
 * @param points those taken from an allowance, so none of a load
 * @param busy their time, as if made one after another
 */
public record Usage(long points, Duration busy) {
    static final Usage NONE = new Usage(0, Duration.ZERO);

    public Usage since(Usage earlier) {
        return new Usage(points - earlier.points, busy.minus(earlier.busy));
    }

    Usage plus(Usage more) {
        return new Usage(points + more.points, busy.plus(more.busy));
    }
}
