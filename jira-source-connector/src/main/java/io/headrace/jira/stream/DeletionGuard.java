package io.headrace.jira.stream;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.StatusEvent;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.jira.client.Jira;
import io.headrace.mirror.MirrorMetrics;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Holds back the tombstones of a mass disappearance until a person has looked. To an account that has lost a
 * permission, Jira shows lists that are complete and empty.
 */
public record DeletionGuard(Jira jira, JobContext context, Optional<Instant> releasedUntil) {
    public static final String RELEASE_UNTIL = "delete.release.until";

    private static final Logger LOG = LoggerFactory.getLogger(DeletionGuard.class);
    private static final int MASS_ABOVE_ROWS = 100;
    private static final double MASS_ABOVE_FRACTION = 0.1;
    private static final Duration SUGGESTED_RELEASE = Duration.ofDays(1);

    public static boolean isMass(long missing, long all) {
        return missing > MASS_ABOVE_ROWS && missing > all * MASS_ABOVE_FRACTION;
    }

    public boolean isReleased() {
        return releasedUntil.filter(jira.now()::isBefore).isPresent();
    }

    /** Makes known that this many of a stream's tombstones wait. */
    public void hold(String stream, int rows) {
        // An expired token looks just like this, and deserves its own message.
        jira.verifySignIn();
        String remedy = "Check the account's permissions and Jira's index. If they are rightly gone, set "
                + RELEASE_UNTIL + "=" + jira.now().plus(SUGGESTED_RELEASE).truncatedTo(ChronoUnit.HOURS);
        LOG.warn("Holding back {} tombstones of {}, because so many rows vanished at once. {}", rows, stream, remedy);
        context.metrics().set(MirrorMetrics.HELD_DELETIONS, stream, rows);
        Cancellation.during(() -> context.report(
                new StatusEvent("deletions-held", stream, Map.of("rows", Integer.toString(rows), "remedy", remedy))));
    }

    public void holdNothing(String stream) {
        context.metrics().set(MirrorMetrics.HELD_DELETIONS, stream, 0);
    }
}
