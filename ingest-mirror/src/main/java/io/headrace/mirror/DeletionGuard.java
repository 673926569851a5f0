package io.headrace.mirror;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.StatusEvent;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.mirror.ledger.Entry;
import io.headrace.mirror.ledger.EntryId;
import io.headrace.mirror.ledger.Mark;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Holds back the tombstones of a mass disappearance until a person has looked, since a source shows an account that has
 * lost a permission lists that are complete and empty. Each hold is stored, and lasts until the row is listed again or
 * released. Rows that are held already do not count against later deletions.
 */
public record DeletionGuard(JobContext context, Optional<Instant> releasedUntil) {
    public static final String RELEASE_UNTIL = "delete.release.until";

    private static final Logger LOG = LoggerFactory.getLogger(DeletionGuard.class);
    private static final int MASS_ABOVE_ROWS = 100;
    private static final double MASS_ABOVE_FRACTION = 0.1;
    private static final int FAIR_SAMPLE = 10_000;
    private static final Duration SUGGESTED_RELEASE = Duration.ofDays(1);

    /**
     * The shares of the other tasks.
     *
     * @param rows how many they have sent
     * @param held how many of those are held
     * @param lost how many others of them are missing too; asked only if that decides
     */
    public record Others(long rows, long held, LongSupplier lost) {
        public static final Others NONE = new Others(0, 0, () -> 0);
    }

    public boolean isReleased() {
        return releasedUntil.filter(context.steadyClock().instant()::isBefore).isPresent();
    }

    /**
     * Holds what must wait, and gives the rest.
     *
     * @param missing the entries whose absence a lost permission would explain. Leave out those that the source has
     *     shown to have changed, and those that the user meant to go
     * @param rows how many entries this task has sent
     */
    public List<EntryId> pass(MirrorWriter writer, List<Entry> missing, long rows, Supplier<Others> others) {
        List<EntryId> passing = new ArrayList<>();
        List<EntryId> held = new ArrayList<>();
        List<EntryId> lost = new ArrayList<>();
        for (Entry entry : missing) {
            boolean meant = entry.is(Mark.EXCUSED) || writer.isExposed(entry);
            (meant ? passing : entry.is(Mark.HELD) ? held : lost).add(entry.id());
        }
        if (isReleased()) {
            lost.addAll(held);
            // A source may make some of them wait longer than the release lasts.
            writer.amend(lost, entry -> entry.without(Mark.HELD).with(Mark.EXCUSED));
        } else if (isMass(lost.size(), rows, others)) {
            Instant now = context.steadyClock().instant().truncatedTo(ChronoUnit.MILLIS);
            writer.amend(lost, entry -> entry.with(Mark.HELD).missingSince(now));
            return passing;
        }
        passing.addAll(lost);
        return passing;
    }

    /** Judged on the whole stream, so that the answer does not depend on how the tasks divide it. */
    private static boolean isMass(long lost, long rows, Supplier<Others> shares) {
        boolean halfway = lost > rows * MASS_ABOVE_FRACTION / 2;
        // A large share is a fair sample. If it lost under 5%, the whole stream did not lose 10%.
        if (lost == 0 || (rows >= FAIR_SAMPLE && !halfway)) {
            return false;
        }
        Others others = shares.get();
        long all = rows + others.rows;
        // Rows that other tasks hold may belong to this same loss. They count only if this task lost over 5% too,
        // so that an old hold does not block a single deletion.
        long known = lost + (halfway ? others.held : 0);
        return isMass(known, all)
                || (isMass(known + others.rows - others.held, all) && isMass(known + others.lost.getAsLong(), all));
    }

    /** Whether so many of all rows vanishing at once would be held. */
    public static boolean isMass(long lost, long all) {
        return lost > MASS_ABOVE_ROWS && lost > all * MASS_ABOVE_FRACTION;
    }

    /** Makes known how many of a stream's tombstones wait in this task. */
    public void report(String stream, long held) {
        context.metrics().set(MirrorMetrics.HELD_DELETIONS, stream, (double) held);
        if (held > 0) {
            String remedy = "Check the account's permissions and the source's index. If they are rightly gone, set "
                    + RELEASE_UNTIL + "="
                    + context.steadyClock().instant().plus(SUGGESTED_RELEASE).truncatedTo(ChronoUnit.HOURS);
            LOG.warn(
                    "Holding back {} tombstones of {}, because so many rows vanished at once. {}",
                    held,
                    stream,
                    remedy);
            Cancellation.during(() -> context.report(
                    new StatusEvent("deletions-held", stream, Map.of("rows", Long.toString(held), "remedy", remedy))));
        }
    }
}
