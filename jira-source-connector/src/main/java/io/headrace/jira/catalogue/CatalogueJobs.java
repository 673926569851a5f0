package io.headrace.jira.catalogue;

import io.headrace.ingest.Firing;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.Partition;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.ingest.parallel.Workers;
import io.headrace.ingest.settings.NameFilter;
import io.headrace.ingest.settings.Wildcard;
import io.headrace.jira.client.Jira;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.lists.ListCache;
import io.headrace.jira.lists.ListReader.Depth;
import io.headrace.jira.lists.ListScope;
import io.headrace.jira.objects.Catalogue;
import io.headrace.jira.stream.DeletionGuard;
import io.headrace.jira.stream.SelectedStream;
import io.headrace.jira.stream.StreamRecords;
import io.headrace.jira.stream.StreamSelection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The batch jobs that keep the catalogue's streams. Streams that run at the same times are one job, so that they share
 * their requests.
 *
 * @param filter asked once a round, since a saved filter can be edited
 */
public record CatalogueJobs(
        Jira jira, Workers workers, Supplier<IssueFilter> filter, RecordSettings settings, StreamRecords records) {
    private static final String ALL = "catalogue";
    private static final Duration DEFAULT_INTERVAL = Duration.ofMinutes(5);

    /**
     * Registers this task's share of the selected streams.
     *
     * @param derived further streams that are made from the catalogue's lists
     */
    public void register(Jobs jobs, StreamSelection selection, List<MirroredStream> derived, CatalogueRules rules) {
        DeletionGuard guard = new DeletionGuard(jira, jobs.context(), rules.releasedUntil());
        List<MirroredStream> streams = new ArrayList<>();
        Catalogue.OBJECTS.forEach(object -> streams.add(new ObjectStream(object, settings.privacy())));
        streams.addAll(derived);

        Map<Optional<Duration>, List<Keeper>> byInterval = new LinkedHashMap<>();
        for (MirroredStream stream : streams) {
            Optional<SelectedStream> selected = selection.find(stream.name());
            Share share = share(stream, jobs);
            if (selected.isPresent() && !share.shards().isEmpty()) {
                boolean updates = selection.tracksUpdates(stream.name(), rules.updates());
                Assignment assignment = new Assignment(selected.get(), share, rules.withUpdates(updates));
                Duration wanted = selected.get().pollInterval().orElse(DEFAULT_INTERVAL);
                byInterval
                        .computeIfAbsent(interval(stream.name(), wanted, rules, jobs), interval -> new ArrayList<>())
                        .add(keeper(stream, assignment, jobs.context(), guard));
            }
        }
        for (Keeper keeper : featureKeepers(selection, jobs)) {
            byInterval
                    .computeIfAbsent(
                            interval(keeper.name(), DEFAULT_INTERVAL, rules, jobs), interval -> new ArrayList<>())
                    .add(keeper);
        }
        byInterval.forEach((interval, keepers) -> register(jobs, interval, keepers, guard));
    }

    private void register(Jobs jobs, Optional<Duration> interval, List<Keeper> keepers, DeletionGuard guard) {
        String name = ALL
                + interval.map(every -> "-" + every.toString().substring(2).toLowerCase(Locale.ROOT))
                        .orElse("");
        String streams = keepers.stream().map(Keeper::name).collect(Collectors.joining(", "));
        Jobs.BatchOptions options = jobs.batch(
                        new Partition(name, streams, Map.of()),
                        (request, context) -> run(keepers, request.firing(), interval.isEmpty(), guard))
                .inEveryTask()
                .onOwnThread()
                .selectedBy(names -> keepers.stream().anyMatch(keeper -> selects(names, keeper.name())));
        interval.ifPresentOrElse(options::every, options::atEveryStart);
    }

    /** A round that none is sure to follow also makes sure that it misses no row. */
    private void run(List<Keeper> keepers, Firing firing, boolean lastChance, DeletionGuard guard) {
        ListScope reach = ListScope.of(filter.get(), settings.withholds());
        ListCache round = new ListCache(jira, workers, reach, lastChance ? Depth.STEADY : Depth.WHOLE);
        Workers.Group streams = workers.supervisors().newGroup();
        for (Keeper keeper : keepers) {
            // A release may be over before the next schedule fires.
            boolean due = firing instanceof Firing.Start
                    ? !keeper.isLoaded(reach) || guard.isReleased()
                    : selects(firing.partitions(), keeper.name());
            if (due) {
                streams.start(() -> Cancellation.during(() -> keeper.keep(round, lastChance)));
            }
        }
        streams.await();
    }

    private static Share share(MirroredStream stream, Jobs jobs) {
        return stream instanceof ObjectStream own && own.object().isByProject()
                ? Share.byProject(jobs.taskIndex(), jobs.taskCount())
                : Share.whole(jobs.taskIndex(), jobs.taskCount());
    }

    /** Empty for a stream that is loaded once, and then waits for a schedule or trigger. */
    private static Optional<Duration> interval(String stream, Duration wanted, CatalogueRules rules, Jobs jobs) {
        boolean waits =
                rules.once() || jobs.schedules().stream().anyMatch(schedule -> selects(schedule.partitions(), stream));
        return waits ? Optional.empty() : Optional.of(wanted);
    }

    /** Validation has checked the streams that are named outright. */
    private List<FeatureKeeper> featureKeepers(StreamSelection selection, Jobs jobs) {
        Share share = Share.whole(jobs.taskIndex(), jobs.taskCount());
        return selection.selected().stream()
                .filter(stream -> !stream.outright() && !share.shards().isEmpty())
                .flatMap(stream -> FeatureSwitch.of(stream.name()).stream())
                .map(feature -> new FeatureKeeper(
                        feature, new Standing(feature.stream(), share, settings.privacy(), jobs.context())))
                .toList();
    }

    private StreamKeeper keeper(MirroredStream stream, Assignment assignment, JobContext context, DeletionGuard guard) {
        Follower follower = stream instanceof ObjectStream own && own.object().isLog()
                ? new Log(own, assignment, records)
                : new Mirror(stream, assignment, records, context, guard);
        Standing standing = new Standing(stream.name(), assignment.share(), settings.privacy(), context);
        return new StreamKeeper(assignment, follower, standing, context);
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
