package io.headrace.jira.sync;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.parallel.Workers;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.jql.FilterRefused;
import io.headrace.jira.jql.IssueFilter;
import io.headrace.jira.search.Selection;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Issues that take long to read, for their lists or their files. A poll leaves them here and goes on. Each has one
 * read at a time, which no later edit interrupts. Nothing is stored: the ledger still differs from Jira for an issue
 * that waits here, so the comparison at the next start finds it. Thread-safe.
 */
final class SlowIssues {
    /** More comments, worklogs and history entries than this take several requests. */
    static final int LONG_ENTRIES = 200;

    /** Entries of long lists that a worker reads before it sends them. Each takes a few kilobytes of heap. */
    static final int ENTRIES_AT_ONCE = 5000;

    static final Duration STEP_INTERVAL = Duration.ofMillis(100);

    private static final Logger LOG = LoggerFactory.getLogger(SlowIssues.class);

    /** Of issues with more than {@link #ENTRIES_AT_ONCE}. It bounds the heap, and leaves a worker for the others. */
    private static final int MOST_HUGE_AT_ONCE = 2;

    private static final int MOST_REMEMBERED = 10_000;

    private final Lane lane;
    private final int width;
    private final Workers.Group reads;

    /** The entries of issues that were long when last seen, oldest first. */
    private final Map<Long, Integer> entries = new LinkedHashMap<>();

    private final Map<Long, Request> waiting = new LinkedHashMap<>();
    private final Map<Long, Boolean> hugeByRunning = new HashMap<>();

    /** @param repeated whether it was made during a read of the issue, which may have brought what it asks for */
    private record Request(long id, IssueFilter filter, boolean repeated) {}

    /** About half of the task's requests are left to the polls. */
    SlowIssues(Jira jira, JobContext context, int requests) {
        width = Math.max(MOST_HUGE_AT_ONCE + 1, requests / 2);
        lane = Lane.of(jira, context, 2 * width, true);
        reads = lane.batches().newGroup();
    }

    /** Remembers whether an issue is long, so that a poll need not fetch it to find out. */
    synchronized void note(long id, int count) {
        entries.remove(id);
        if (count > LONG_ENTRIES) {
            entries.put(id, count);
        }
        if (entries.size() > MOST_REMEMBERED) {
            entries.remove(entries.keySet().iterator().next());
        }
    }

    /** Takes the issue if it is known to be long, or is here already. */
    synchronized boolean takeIfKnown(long id, IssueFilter filter) {
        boolean known = entries.containsKey(id) || waiting.containsKey(id) || hugeByRunning.containsKey(id);
        if (known) {
            take(id, filter);
        }
        return known;
    }

    synchronized void take(long id, IssueFilter filter) {
        Request earlier = waiting.get(id);
        waiting.put(id, new Request(id, filter, earlier == null ? hugeByRunning.containsKey(id) : earlier.repeated));
    }

    /** Starts the reads that there is room for, and throws what an earlier one could not outlast. */
    void step(IssueReader reader) {
        while (!reads.hasFailed()) {
            Optional<Request> request = admit();
            if (request.isEmpty()) {
                return;
            }
            reads.start(() -> read(request.get(), reader));
        }
        reads.await();
    }

    private synchronized Optional<Request> admit() {
        if (hugeByRunning.size() >= width) {
            return Optional.empty();
        }
        boolean roomForHuge = Collections.frequency(hugeByRunning.values(), true) < MOST_HUGE_AT_ONCE;
        Optional<Request> next = waiting.values().stream()
                .filter(request -> !hugeByRunning.containsKey(request.id) && (roomForHuge || !isHuge(request.id)))
                .findFirst();
        next.ifPresent(request -> {
            waiting.remove(request.id);
            hugeByRunning.put(request.id, isHuge(request.id));
        });
        return next;
    }

    private boolean isHuge(long id) {
        return entries.getOrDefault(id, 0) > ENTRIES_AT_ONCE;
    }

    private void read(Request request, IssueReader reader) {
        try {
            if (!request.repeated || !isCurrent(request.id, reader.writer())) {
                reader.readApart(lane, request.id, request.filter);
            }
        } catch (BrokenReply | Refusal | FilterRefused failure) {
            LOG.info("Issue {} will be tried again: {}", request.id, failure.getMessage());
            reader.unreadable().postpone(request.id);
        } finally {
            synchronized (this) {
                hugeByRunning.remove(request.id);
            }
        }
    }

    private boolean isCurrent(long id, IssueWriter writer) {
        return writer.entry(id)
                .filter(writer.mirror()::isSettled)
                .filter(sent -> lane.search().fetch(List.of(id), Selection.DATES).issues().stream()
                        .anyMatch(issue -> issue.updated().equals(sent.updated())))
                .isPresent();
    }
}
