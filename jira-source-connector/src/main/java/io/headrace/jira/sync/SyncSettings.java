package io.headrace.jira.sync;

import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Syntax;
import io.headrace.jira.stream.KnownStream;
import io.headrace.mirror.DeletionGuard;
import io.headrace.mirror.ledger.Resend;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;

/**
 * When issues are read, and what becomes of those that go.
 *
 * @param explicitDeleteMode empty if the user left it to the default
 *
 */
public record SyncSettings(
        Mode mode,
        boolean trackUpdates,
        Duration pollInterval,
        Duration reconcileInterval,
        Duration refreshInterval,
        OptionalInt maxSplitSize,
        Optional<DeleteMode> explicitDeleteMode,
        Optional<Instant> releaseDeletionsUntil,
        Optional<Resend> resend) {
    private static final String MODE = "mode";
    private static final String TRACK_UPDATES = "track.updates";
    private static final String POLL_INTERVAL = "poll.interval";
    private static final String RECONCILE_INTERVAL = "reconcile.interval";
    private static final String REFRESH_INTERVAL = "refresh.interval";
    private static final String MAX_SPLIT_SIZE = "max.split.size";
    private static final String DELETE_MODE = "delete.mode";
    private static final String RESEND_ID = "resend.id";
    public static final String RESEND_STREAMS = "resend.streams";
    private static final String RESEND_FROM = "resend.from";
    private static final String RESEND_TO = "resend.to";

    private static final Syntax<Mode> MODES = Syntax.choice(Mode.class);
    private static final Syntax<DeleteMode> DELETE_MODES = Syntax.choice(DeleteMode.class);
    private static final Syntax<Integer> SPLIT_SIZE =
            Syntax.WHOLE_NUMBER.where(size -> size >= 0, "Write a whole number from 0 up, such as 100.");

    public enum Mode {
        AUTOMATED,
        INITIAL,
        INCREMENTAL
    }

    public enum DeleteMode {
        MIRROR,
        GONE,
        NONE
    }

    public static ConfigDef define(ConfigDef definition) {
        return SettingGroup.in(definition, "Reading")
                .defaulted(
                        MODE,
                        MODES,
                        "automated",
                        "Mode",
                        "`automated` loads everything, then follows changes. `initial` loads once, and afterwards"
                                + " reads only on a schedule or trigger. `incremental` reads only issues updated"
                                + " since `jira.updated.from`, by default since the connector first started.")
                .flag(
                        TRACK_UPDATES,
                        true,
                        "Track updates",
                        "`false` sends each row once, when it is first seen, and no tombstones."
                                + " With this or `delete.mode=none`, and no privacy setting, nothing waits for an offset"
                                + " flush. Without exactly-once, a project or similar row that is changed and changed"
                                + " back around a crash can then stay stale.")
                .defaulted(
                        POLL_INTERVAL,
                        Syntax.POSITIVE_DURATION,
                        "15s",
                        "Poll interval",
                        "How often to ask Jira for the issues changed in the last minutes.")
                .defaulted(
                        RECONCILE_INTERVAL,
                        Syntax.POSITIVE_DURATION,
                        "1h",
                        "Reconcile interval",
                        "How often to compare all issues with what was sent, which finds the deletions and"
                                + " imports that counting missed. Stretched on sites so large that it would keep Jira busy.")
                .defaulted(
                        REFRESH_INTERVAL,
                        Syntax.POSITIVE_DURATION,
                        "7d",
                        "Refresh interval",
                        "Every issue is read again within this time, a few at each reconciliation, for the changes"
                                + " that leave its `updated` date alone: renames, votes and watchers.")
                .optional(
                        MAX_SPLIT_SIZE,
                        SPLIT_SIZE,
                        "Issues per request",
                        "The most issues to read in one request. By default the most that the site allows, or"
                                + " fewer where replies would pass about 4 MB. `0` keeps that default and runs one"
                                + " task, whatever `tasks.max` says.")
                .group("Deletions")
                .optional(
                        DELETE_MODE,
                        DELETE_MODES,
                        "Delete mode",
                        "`mirror`, the default, sends tombstones for what is gone or has left the filter; `gone`"
                                + " only for what is deleted or no longer visible; `none` sends none. Required"
                                + " when the filter has a relative date, a parameter or a `filter =` clause.")
                .optional(
                        DeletionGuard.RELEASE_UNTIL,
                        Syntax.END_INSTANT,
                        "Release held deletions until",
                        "When over 100 rows and over 10% of a stream vanish at once, their tombstones are held back."
                                + " Set this to a time in the near future to let them through until then.")
                .group("Sending again")
                .optional(
                        RESEND_ID,
                        Syntax.TEXT,
                        "Re-send id",
                        "Set this to a new text to send every row again, once. Pending deletions are kept."
                                + " It resumes after a crash.")
                .optional(
                        RESEND_STREAMS,
                        Syntax.LIST,
                        "Re-send streams",
                        "Limits the re-send to these streams, by name or wildcard, as to restore one table.")
                .optional(
                        RESEND_FROM,
                        Syntax.START_INSTANT,
                        "Re-send from",
                        "Limits the re-send to the issues updated at or after this time, and their rows.")
                .optional(
                        RESEND_TO,
                        Syntax.END_INSTANT,
                        "Re-send to",
                        "Limits the re-send to the issues updated at or before this time, and their rows.")
                .definition();
    }

    public static SyncSettings from(AbstractConfig config, List<KnownStream> known) {

        return new SyncSettings(
                MODES.get(config, MODE),
                config.getBoolean(TRACK_UPDATES),
                Syntax.POSITIVE_DURATION.get(config, POLL_INTERVAL),
                Syntax.POSITIVE_DURATION.get(config, RECONCILE_INTERVAL),
                Syntax.POSITIVE_DURATION.get(config, REFRESH_INTERVAL),
                SPLIT_SIZE.find(config, MAX_SPLIT_SIZE).map(OptionalInt::of).orElse(OptionalInt.empty()),
                DELETE_MODES.find(config, DELETE_MODE),
                Syntax.END_INSTANT.find(config, DeletionGuard.RELEASE_UNTIL),
                resend(config, known));
    }

    public SyncSettings pollingEvery(Duration interval) {
        return new SyncSettings(
                mode,
                trackUpdates,
                interval,
                reconcileInterval,
                refreshInterval,
                maxSplitSize,
                explicitDeleteMode,
                releaseDeletionsUntil,
                resend);
    }

    public DeleteMode deleteMode() {
        return explicitDeleteMode.orElse(DeleteMode.MIRROR);
    }

    /** Refuses to guess what the user wants for issues that leave the filter just because time passes. */
    public void requireDeleteModeIf(boolean filterIsRelative) {
        if (filterIsRelative && explicitDeleteMode.isEmpty()) {
            throw new InvalidSetting(
                    DELETE_MODE,
                    "",
                    "The filter has a relative date, a parameter or another saved filter in it, so issues may leave it as"
                            + " time passes. Set gone to keep them in the topics, or mirror to send tombstones for them.");
        }
    }

    public boolean wantsOneTask() {
        return maxSplitSize.equals(OptionalInt.of(0));
    }

    int mostIssuesPerRequest() {
        return wantsOneTask() ? Integer.MAX_VALUE : maxSplitSize.orElse(Integer.MAX_VALUE);
    }

    private static Optional<Resend> resend(AbstractConfig config, List<KnownStream> known) {
        Set<String> streams = KnownStream.named(Syntax.LIST.get(config, RESEND_STREAMS), known, RESEND_STREAMS);
        Optional<String> id = Syntax.TEXT.find(config, RESEND_ID);
        Instant from = Syntax.START_INSTANT.find(config, RESEND_FROM).orElse(Instant.MIN);
        Instant to = Syntax.END_INSTANT.find(config, RESEND_TO).orElse(Instant.MAX);
        if (from.isAfter(to)) {
            throw new InvalidSetting(RESEND_TO, to, "It is before " + RESEND_FROM + ". Swap the two.");
        }
        if (id.isEmpty() && !(from.equals(Instant.MIN) && to.equals(Instant.MAX) && streams.isEmpty())) {
            throw new InvalidSetting(RESEND_ID, "", "A range or streams to re-send need an id, such as today's date.");
        }
        // Other streams make another request, or adding one under the same id would send nothing.
        return id.map(text -> new Resend(streams.isEmpty() ? text : text + " " + streams, from, to, streams));
    }
}
