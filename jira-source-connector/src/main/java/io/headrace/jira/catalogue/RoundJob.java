package io.headrace.jira.catalogue;

import static java.util.stream.Collectors.joining;

import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionRequest;
import io.headrace.ingest.Jobs;
import io.headrace.ingest.Partition;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.jira.client.Purpose;
import io.headrace.jira.lists.ListScope;
import io.headrace.jira.sync.Pace;
import io.headrace.mirror.DeletionGuard;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;

/** Decides when the streams of one cadence get a round, and which of them take part. Its rounds never overlap. */
final class RoundJob {
    private final Cadence cadence;
    private final List<StreamSync> streams;
    private final Rounds rounds;
    private final RoundPace pace;
    private final DeletionGuard guard;
    private final Lock turn = new ReentrantLock();

    RoundJob(Cadence cadence, List<StreamSync> streams, Rounds rounds, Pace pace, DeletionGuard guard) {
        this.cadence = cadence;
        this.streams = streams;
        this.rounds = rounds;
        this.pace = new RoundPace(pace, rounds.context().steadyClock());
        this.guard = guard;
    }

    void register(Jobs jobs) {
        String dataSet = streams.stream().map(StreamSync::name).collect(joining(", "));
        Jobs.BatchOptions options = jobs.batch(
                        new Partition(cadence.jobName(), dataSet, Map.of()), (request, context) -> onFiring(request))
                .inEveryTask()
                .onOwnThread()
                .selectedBy(names -> streams.stream().anyMatch(stream -> CatalogueJobs.selects(names, stream.name())));
        cadence.interval().ifPresentOrElse(options::every, options::atEveryStart);
    }

    private void onFiring(IngestionRequest request) throws InterruptedException {
        if (!cadence.stretches()) {
            round(request, false);
        } else if (!(request.firing() instanceof Firing.Interval)) {
            // The user asked for this round, and may be waiting for a slow one to end.
            rounds.jira().budget().asLoad(Purpose.CATALOGUE, () -> Cancellation.during(() -> round(request, false)));
        } else if (pace.isDue()) {
            round(request, true);
        }
    }

    private void round(IngestionRequest request, boolean paced) throws InterruptedException {
        turn.lockInterruptibly();
        try {
            ListScope scope = rounds.scopeOf(request);
            Runnable round = () -> rounds.run(dueAt(request.firing(), scope), scope, cadence);
            if (paced) {
                pace.run(lacksLoad(scope), round);
            } else {
                round.run();
            }
        } finally {
            turn.unlock();
        }
    }

    private List<StreamSync> dueAt(Firing firing, ListScope scope) {
        // A release may be over before the next schedule fires.
        Predicate<StreamSync> isDue = firing instanceof Firing.Start
                ? stream -> !stream.isLoaded(scope) || guard.isReleased()
                : stream -> CatalogueJobs.selects(firing.partitions(), stream.name());
        return streams.stream().filter(isDue).toList();
    }

    private boolean lacksLoad(ListScope scope) {
        return streams.stream().noneMatch(StreamSync::wasRead)
                || streams.stream().anyMatch(stream -> stream.isOutdated(scope));
    }

    /** Runs the streams that should not wait for the next firing, unless a round is under way. */
    void runOwed() throws InterruptedException {
        if (!turn.tryLock()) {
            return;
        }
        try {
            List<StreamSync> owed = streams.stream().filter(StreamSync::isOwed).toList();
            if (!owed.isEmpty()) {
                rounds.run(owed, rounds.presentScope(), cadence);
            }
            Map<ListScope, List<StreamSync>> retries = new LinkedHashMap<>();
            streams.forEach(stream -> stream.dueRetry()
                    .ifPresent(scope -> retries.computeIfAbsent(scope, first -> new ArrayList<>())
                            .add(stream)));
            retries.forEach((scope, due) -> rounds.run(due, scope, cadence));
        } finally {
            turn.unlock();
        }
    }
}
