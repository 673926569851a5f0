package io.headrace.jira.sync;

import static java.util.Comparator.comparing;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.StatusEvent;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.jira.metrics.JiraMetrics;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Issues that could not be sent whole. They are reported and tried again, ever less often, while the rest flow. */
final class UnreadableIssues {
    private static final Logger LOG = LoggerFactory.getLogger(UnreadableIssues.class);
    private static final int MOST_RETRIED_AT_ONCE = 100;
    private static final Duration LONGEST_WAIT = Duration.ofHours(1);

    private final JobContext context;
    private final Map<Long, Failures> issues = new ConcurrentHashMap<>();

    private enum Kind {
        UNREADABLE,
        INCOMPLETE,
        POSTPONED
    }

    private record Failures(Kind kind, String problem, Instant first, Instant last) {
        boolean isDue(Instant now) {
            Duration waited = Duration.between(last, now);
            return waited.compareTo(Duration.between(first, last)) >= 0 || waited.compareTo(LONGEST_WAIT) >= 0;
        }
    }

    UnreadableIssues(JobContext context) {
        this.context = context;
        context.metrics().gauge(JiraMetrics.UNREADABLE_ISSUES, issues::size);
    }

    /** The issue was sent whole, or need not be sent. */
    void forget(long id) {
        issues.remove(id);
    }

    /** Nothing of the issue was sent. */
    void unreadable(long id, String problem) {
        if (add(id, Kind.UNREADABLE, problem)) {
            LOG.warn("Issue {} could not be read and will be tried again: {}", id, problem);
            report("issue-unreadable", id, problem);
        }
    }

    /** The issue was sent without some of its rows. */
    void incomplete(long id, String problem) {
        if (add(id, Kind.INCOMPLETE, problem)) {
            LOG.warn("Issue {} lacks some rows, which will be tried again: {}", id, problem);
            report("issue-incomplete", id, problem);
        }
    }

    /** Search has another version of the issue than was read, which is no fault. */
    void postpone(long id) {
        add(id, Kind.POSTPONED, "");
    }

    /** Those that have waited longest, and no more than leaves time for other work. */
    List<Long> due() {
        Instant now = context.steadyClock().instant();
        return issues.entrySet().stream()
                .filter(issue -> issue.getValue().isDue(now))
                .sorted(comparing(issue -> issue.getValue().last()))
                .limit(MOST_RETRIED_AT_ONCE)
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    boolean isIncomplete(long id) {
        Failures failures = issues.get(id);
        return failures != null && failures.kind() == Kind.INCOMPLETE;
    }

    boolean anyUnreadable() {
        return issues.values().stream().anyMatch(failures -> failures.kind() == Kind.UNREADABLE);
    }

    boolean isEmpty() {
        return issues.isEmpty();
    }

    /** Tells whether the problem is news. */
    private boolean add(long id, Kind kind, String problem) {
        Instant now = context.steadyClock().instant();
        Failures earlier = issues.get(id);
        issues.put(id, new Failures(kind, problem, earlier == null ? now : earlier.first(), now));
        return earlier == null || earlier.kind() != kind || !earlier.problem().equals(problem);
    }

    private void report(String event, long id, String problem) {
        Cancellation.during(
                () -> context.report(new StatusEvent(event, Long.toString(id), Map.of("problem", problem))));
    }
}
