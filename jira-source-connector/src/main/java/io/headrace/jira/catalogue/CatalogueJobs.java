package io.headrace.jira.catalogue;

import static java.util.stream.Collectors.joining;

import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionRequest;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.Partition;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.ingest.parallel.Workers;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.NameFilter;
import io.headrace.ingest.settings.Wildcard;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.Purpose;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.jql.RunFilter;
import io.headrace.jira.lists.ListCache;
import io.headrace.jira.lists.ListReader;
import io.headrace.jira.lists.ListScope;
import io.headrace.jira.lists.ListedStream;
import io.headrace.jira.objects.Catalogue;
import io.headrace.jira.stream.SelectedStream;
import io.headrace.jira.stream.StreamSelection;
import io.headrace.jira.sync.Pace;
import io.headrace.jira.sync.Setback;
import io.headrace.jira.sync.SyncSettings;
import io.headrace.mirror.DeletionGuard;
import io.headrace.mirror.Mirror;
import io.headrace.mirror.Output;
import io.headrace.mirror.ledger.HashedBuckets;
import io.headrace.mirror.ledger.Resend;
import io.headrace.mirror.ledger.Stamp;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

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
    private static final Logger LOG = LoggerFactory.getLogger(CatalogueJobs.class);
    private static final String ALL = "catalogue";
    private static final Duration DEFAULT_INTERVAL = Duration.ofMinutes(5);
    private static final Duration OWED_INTERVAL = Duration.ofSeconds(15);

    /**
     * When a job's rounds run.
     *
     * @param interval empty if only schedules and triggers start them
     * @param stretches whether the user left the interval to the connector
     */
    private record Cadence(Optional<Duration> interval, boolean stretches) {
        String jobName() {
            String name = ALL
                    + interval.map(every -> "-" + every.toString().substring(2).toLowerCase(Locale.ROOT))
                            .orElse("");
            return !stretches && interval.equals(Optional.of(DEFAULT_INTERVAL)) ? name + "-set" : name;
        }
    }

    /** The streams of one job. Its rounds never overlap. */
    private record Job(List<StreamSync> streams, Cadence cadence, Lock turn) {
        boolean isPolled() {
            return cadence.interval.isPresent();
        }

        boolean lacksLoad(ListScope scope) {
            return streams.stream().noneMatch(StreamSync::wasRead)
                    || streams.stream().anyMatch(stream -> stream.isOutdated(scope));
        }
    }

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
        Map<Cadence, Job> byInterval = new LinkedHashMap<>();
        BiConsumer<StreamSync, Optional<Duration>> add = (stream, set) -> byInterval
                .computeIfAbsent(
                        cadence(stream.name(), set, jobs),
                        cadence -> new Job(new ArrayList<>(), cadence, new ReentrantLock()))
                .streams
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
        byInterval
                .values()
                .forEach(job -> register(
                        jobs,
                        job,
                        guard,
                        new RoundPace(pace, DEFAULT_INTERVAL, jobs.context().steadyClock())));
        if (!byInterval.isEmpty()) {
            jobs.repeat("catalogue-owed", OWED_INTERVAL, () -> {
                for (Job job : byInterval.values()) {
                    runOwed(job, jobs.context());
                }
            });
        }
    }

    private void register(Jobs jobs, Job job, DeletionGuard guard, RoundPace pace) {
        String name = job.cadence.jobName();
        String streams = job.streams.stream().map(StreamSync::name).collect(joining(", "));
        Jobs.BatchOptions options = jobs.batch(new Partition(name, streams, Map.of()), (request, context) -> {
                    if (!job.cadence.stretches) {
                        round(job, request, guard, (scope, work) -> work.run());
                    } else if (!(request.firing() instanceof Firing.Interval)) {
                        // The user asked for this round, and may be waiting for a slow one to end.
                        jira.budget()
                                .asLoad(
                                        Purpose.CATALOGUE,
                                        () -> Cancellation.during(
                                                () -> round(job, request, guard, (scope, work) -> work.run())));
                    } else if (pace.isDue()) {
                        round(job, request, guard, (scope, work) -> pace.run(job.lacksLoad(scope), work));
                    }
                })
                .inEveryTask()
                .onOwnThread()
                .selectedBy(names -> job.streams.stream().anyMatch(stream -> selects(names, stream.name())));
        job.cadence.interval.ifPresentOrElse(options::every, options::atEveryStart);
    }

    private void round(Job job, IngestionRequest request, DeletionGuard guard, BiConsumer<ListScope, Runnable> runner)
            throws InterruptedException {
        job.turn.lockInterruptibly();
        try {
            rereadFilter();
            ListScope scope = scopeOf(() -> filters.of(request), guard.context());
            // A release may be over before the next schedule fires.
            Predicate<StreamSync> isDue = request.firing() instanceof Firing.Start
                    ? stream -> !stream.isLoaded(scope) || guard.isReleased()
                    : stream -> selects(request.firing().partitions(), stream.name());
            runner.accept(scope, () -> run(job, scope, isDue));
        } finally {
            job.turn.unlock();
        }
    }

    private void rereadFilter() {
        try {
            filters.reread();
        } catch (Refusal | BrokenReply | InvalidSetting unreadable) {
            LOG.warn("The saved filter cannot be read now, so this round uses it as it was last read.");
        }
    }

    private void runOwed(Job job, JobContext context) throws InterruptedException {
        if (job.turn.tryLock()) {
            try {
                List<StreamSync> owed =
                        job.streams.stream().filter(StreamSync::isOwed).toList();
                if (!owed.isEmpty()) {
                    run(job, scopeOf(filters::now, context), owed::contains);
                }
                Map<ListScope, Set<StreamSync>> retries = new LinkedHashMap<>();
                job.streams.forEach(stream -> stream.dueRetry()
                        .ifPresent(scope -> retries.computeIfAbsent(scope, first -> new HashSet<>())
                                .add(stream)));
                retries.forEach((scope, streams) -> run(job, scope, streams::contains));
            } finally {
                job.turn.unlock();
            }
        }
    }

    /** Jira checks a filter whose parameters have new values, and that request can fail. */
    private ListScope scopeOf(Supplier<IssueFilter> current, JobContext context) throws InterruptedException {
        IssueFilter filter = new Setback(context, "filter check of the catalogue").outlast(current);
        return new ListScope(filter, filters.identity(), records.withholds());
    }

    /** A job that is not polled may get no other round, so it makes sure that no page moves while it is read. */
    private void run(Job job, ListScope scope, Predicate<StreamSync> isDue) {
        ListCache lists = new ListCache(
                jira.charging(job.cadence.stretches ? Purpose.CATALOGUE : Purpose.REQUESTED),
                workers,
                scope,
                job.isPolled() ? ListReader.Depth.WHOLE : ListReader.Depth.STEADY);
        Queue<Runnable> afterwards = new ConcurrentLinkedQueue<>();
        workers.supervisors()
                .runAll(job.streams.stream()
                        .filter(isDue)
                        .<Runnable>map(stream -> () -> Cancellation.awaiting(() -> stream.sync(lists, !job.isPolled()))
                                .ifPresent(afterwards::add))
                        .toList());
        if (!job.isPolled() || !afterwards.isEmpty()) {
            mirror.awaitSent();
        }
        afterwards.forEach(Runnable::run);
    }

    /** A stream that waits for a schedule or trigger is loaded once, and has no interval. */
    private Cadence cadence(String stream, Optional<Duration> set, Jobs jobs) {
        boolean waits = sync.mode() == SyncSettings.Mode.INITIAL
                || jobs.schedules().stream().anyMatch(schedule -> selects(schedule.partitions(), stream));
        return waits
                ? new Cadence(Optional.empty(), false)
                : new Cadence(Optional.of(set.orElse(DEFAULT_INTERVAL)), set.isEmpty());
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
