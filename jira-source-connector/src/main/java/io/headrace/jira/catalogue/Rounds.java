package io.headrace.jira.catalogue;

import io.headrace.ingest.IngestionRequest;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.ingest.parallel.Workers;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.Purpose;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.jql.RunFilter;
import io.headrace.jira.lists.ListCache;
import io.headrace.jira.lists.ListReader;
import io.headrace.jira.lists.ListScope;
import io.headrace.jira.sync.Setback;
import io.headrace.mirror.Mirror;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes streams through one round, in which they share Jira's answers.
 *
 * @param withholds whether to leave out issues that have a security level
 */
record Rounds(Jira jira, RunFilter filters, Mirror mirror, Workers workers, boolean withholds, JobContext context) {
    private static final Logger LOG = LoggerFactory.getLogger(Rounds.class);

    /** The scope of a round that a firing starts. */
    ListScope scopeOf(IngestionRequest request) throws InterruptedException {
        try {
            filters.reread();
        } catch (Refusal | BrokenReply | InvalidSetting unreadable) {
            LOG.warn("The saved filter cannot be read now, so this round uses it as it was last read.");
        }
        return checkedScope(() -> filters.of(request));
    }

    ListScope presentScope() throws InterruptedException {
        return checkedScope(filters::now);
    }

    /** Jira checks a filter whose parameters have new values, and that request can fail. */
    private ListScope checkedScope(Supplier<IssueFilter> current) throws InterruptedException {
        IssueFilter filter = new Setback(context, "filter check of the catalogue").outlast(current);
        return new ListScope(filter, filters.identity(), withholds);
    }

    /** A job that is not polled may get no other round, so it makes sure that no page moves while it is read. */
    void run(List<StreamSync> streams, ListScope scope, Cadence cadence) {
        streams.forEach(StreamSync::beginRound);
        boolean lastChance = !cadence.isPolled();
        ListCache lists = new ListCache(
                jira.charging(cadence.stretches() ? Purpose.CATALOGUE : Purpose.REQUESTED),
                workers,
                scope,
                lastChance ? ListReader.Depth.STEADY : ListReader.Depth.WHOLE);
        Queue<Runnable> afterwards = new ConcurrentLinkedQueue<>();
        workers.supervisors()
                .runAll(streams.stream()
                        .<Runnable>map(stream -> () -> Cancellation.awaiting(() -> stream.sync(lists, lastChance))
                                .ifPresent(afterwards::add))
                        .toList());
        if (lastChance || !afterwards.isEmpty()) {
            mirror.awaitSent();
        }
        afterwards.forEach(Runnable::run);
    }
}
