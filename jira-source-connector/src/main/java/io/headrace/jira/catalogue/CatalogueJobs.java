package io.headrace.jira.catalogue;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.parallel.Workers;
import io.headrace.ingest.settings.NameFilter;
import io.headrace.ingest.settings.Wildcard;
import io.headrace.jira.client.Jira;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.jql.RunFilter;
import io.headrace.jira.lists.ListedStream;
import io.headrace.jira.objects.Catalogue;
import io.headrace.jira.stream.SelectedStream;
import io.headrace.jira.stream.StreamSelection;
import io.headrace.jira.sync.Pace;
import io.headrace.jira.sync.SyncSettings;
import io.headrace.mirror.DeletionGuard;
import io.headrace.mirror.Mirror;
import io.headrace.mirror.Output;
import io.headrace.mirror.ledger.HashedBuckets;
import io.headrace.mirror.ledger.Resend;
import io.headrace.mirror.ledger.Stamp;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/**
 * The batch jobs that keep the catalogue's streams. Streams that run at the same times are one job, so that they share
 * their requests.
 */
public record CatalogueJobs(
        Jira jira,
        RunFilter filters,
        Mirror mirror,
        Workers workers,
        RecordSettings records,
        SyncSettings sync,
        Departures departures) {
    static final String ALL = "catalogue";
    private static final Duration OWED_INTERVAL = Duration.ofSeconds(15);

    /**
     * Registers this task's share of the selected streams.
     *
     * @param derived further streams that are made from the catalogue's lists
     */
    public void register(Jobs jobs, StreamSelection selection, List<ListedStream> derived) {
        // One task does all the reading of a metered site, so that there is one budget.
        int tasks = jira.site().metered() ? 1 : jobs.taskCount();
        if (jobs.taskIndex() >= tasks) {
            return;
        }
        DeletionGuard guard = new DeletionGuard(jobs.context(), sync.releaseDeletionsUntil());
        List<ListedStream> streams = new ArrayList<>();
        UserKeys userKeys = new UserKeys(jira);
        Catalogue.OBJECTS.forEach(object -> streams.add(new ObjectStream(object, records, userKeys::of)));
        streams.addAll(derived);
        Map<Cadence, List<StreamSync>> byCadence = new LinkedHashMap<>();
        BiConsumer<StreamSync, Optional<Duration>> add = (stream, set) -> byCadence
                .computeIfAbsent(cadence(stream.name(), set, jobs), first -> new ArrayList<>())
                .add(stream);
        for (ListedStream stream : streams) {
            HashedBuckets layout =
                    stream instanceof ObjectStream own && own.object().isByProject()
                            ? HashedBuckets.byParent(stream.name(), jobs.taskIndex(), tasks)
                            : HashedBuckets.undivided(stream.name(), jobs.taskIndex(), tasks);
            selection
                    .find(stream.name())
                    .filter(selected -> !layout.shards().isEmpty())
                    .ifPresent(selected ->
                            add.accept(listSync(stream, selected, selection, layout, guard), selected.pollInterval()));
        }
        departures.register(jobs);
        // Validation has checked the streams that are named outright.
        selection.selected().stream()
                .filter(stream -> !stream.outright() && jobs.taskIndex() == tasks - 1)
                .flatMap(stream -> FeatureSwitch.of(stream.name()).stream())
                .forEach(feature -> add.accept(
                        new FeatureCheck(
                                feature,
                                new StreamStatus(
                                        feature.stream(), feature.stream(), records.privacy(), jobs.context())),
                        Optional.empty()));
        Pace pace = new Pace(sync, tasks, jira);
        Rounds rounds = new Rounds(jira, filters, mirror, workers, records.withholds(), jobs.context());
        List<RoundJob> all = new ArrayList<>();
        byCadence.forEach((cadence, own) -> all.add(new RoundJob(cadence, own, rounds, pace, guard)));
        all.forEach(job -> job.register(jobs));
        if (!all.isEmpty()) {
            jobs.repeat("catalogue-owed", OWED_INTERVAL, () -> {
                for (RoundJob job : all) {
                    job.runOwed();
                }
            });
        }
    }

    /** A stream that waits for a schedule or trigger is loaded once, and has no interval. */
    private Cadence cadence(String stream, Optional<Duration> set, Jobs jobs) {
        boolean waits = sync.mode() == SyncSettings.Mode.INITIAL
                || jobs.schedules().stream().anyMatch(schedule -> selects(schedule.partitions(), stream));
        return waits ? Cadence.ON_REQUEST : Cadence.polled(set);
    }

    private ListSync listSync(
            ListedStream stream,
            SelectedStream selected,
            StreamSelection selection,
            HashedBuckets layout,
            DeletionGuard guard) {
        JobContext context = guard.context();
        String name = stream.name();
        boolean updates = selection.tracksUpdates(name, sync.trackUpdates());
        Output output = new Output(
                stream,
                selection.topics().of(name),
                updates,
                updates && sync.deleteMode() != SyncSettings.DeleteMode.NONE,
                true,
                selection.format().shape());
        Optional<Resend> resend = sync.resend().filter(request -> request.isUnlimited() && request.concerns(name));
        Follower follower = stream instanceof ObjectStream own && own.object().isLog()
                ? new LogFollower(
                        own, mirror.appender(output), updates, selected.start(), resend.map(Resend::id), context)
                : new TableFollower(
                        stream,
                        output,
                        layout,
                        mirror.writer(
                                layout,
                                List.of(output),
                                resend.map(request -> Map.of(Stamp.SETTING, request))
                                        .orElse(Map.of())),
                        sync.deleteMode(),
                        guard,
                        departures);
        // Tasks that divide a stream must not overwrite each other's news on a compacted topic.
        String subject = layout.others().shards().isEmpty()
                ? name
                : name + "/" + layout.shards().get(0);
        return new ListSync(
                selected,
                layout,
                follower,
                new StreamStatus(name, subject, records.privacy(), context),
                new LoadMarks(name, layout.shards(), resend.map(Resend::id), context),
                context.steadyClock());
    }

    /** A schedule or trigger names a stream, or all of these at once as {@code catalogue}. */
    public static boolean selects(NameFilter names, String stream) {
        Predicate<Wildcard> means = pattern -> pattern.matches(stream)
                || pattern.matches(stream.replace("_", ""))
                || pattern.pattern().equalsIgnoreCase(ALL);
        return (names.includes().isEmpty() || names.includes().stream().anyMatch(means))
                && names.excludes().stream().noneMatch(means);
    }
}
