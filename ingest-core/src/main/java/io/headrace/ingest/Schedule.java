package io.headrace.ingest;

import io.headrace.ingest.settings.NameFilter;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;

/** A named timetable for the partitions that it selects. */
public record Schedule(String name, Cron cron, ZoneId zone, Parameters parameters, NameFilter partitions) {
    /** The first firing later than a time. */
    public Optional<Instant> next(Instant after) {
        return cron.next(after, zone);
    }

    /** The last firing later than {@code after} and no later than {@code now}: missed firings count as one. */
    public Optional<Instant> latest(Instant after, Instant now) {
        Optional<Instant> latest = next(after).filter(time -> !time.isAfter(now));
        // Bisects, since a long outage can hold millions of firings.
        long noneAfter = now.getEpochSecond();
        while (latest.isPresent() && latest.get().getEpochSecond() < noneAfter) {
            long middle = (latest.get().getEpochSecond() + noneAfter) / 2;
            Optional<Instant> later = next(Instant.ofEpochSecond(middle)).filter(time -> !time.isAfter(now));
            if (later.isPresent()) {
                latest = later;
            } else {
                noneAfter = middle;
            }
        }
        return latest;
    }
}
