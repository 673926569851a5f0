package io.headrace.jira.catalogue;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/**
 * When a job's rounds run.
 *
 * @param interval empty if only schedules and triggers start them
 * @param stretches whether the user left the interval to the connector
 */
record Cadence(Optional<Duration> interval, boolean stretches) {
    static final Duration DEFAULT_INTERVAL = Duration.ofMinutes(5);
    static final Cadence ON_REQUEST = new Cadence(Optional.empty(), false);

    /** @param set the interval that the user gave, if any */
    static Cadence polled(Optional<Duration> set) {
        return new Cadence(Optional.of(set.orElse(DEFAULT_INTERVAL)), set.isEmpty());
    }

    boolean isPolled() {
        return interval.isPresent();
    }

    /** Offsets are stored under it. */
    String jobName() {
        String name = CatalogueJobs.ALL
                + interval.map(every -> "-" + every.toString().substring(2).toLowerCase(Locale.ROOT))
                        .orElse("");
        return !stretches && interval.equals(Optional.of(DEFAULT_INTERVAL)) ? name + "-set" : name;
    }
}
