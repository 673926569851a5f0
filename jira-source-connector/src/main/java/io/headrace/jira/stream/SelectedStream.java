package io.headrace.jira.stream;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * A stream that is to be sent, with what was set for it alone.
 *
 * @param outright whether it was named, and not merely matched by a wildcard
 */
public record SelectedStream(
        String name,
        boolean outright,
        Optional<Instant> start,
        Optional<Duration> pollInterval,
        Optional<Boolean> trackUpdates) {}
