package io.headrace.jira.sync;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.StatusEvent;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.jira.metrics.JiraMetrics;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.connect.errors.ConnectException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Issues that Jira failed to serve. They are reported and tried again, ever less often, while the rest flow. */
final class UnreadableIssues {
    private static final Logger LOG = LoggerFactory.getLogger(UnreadableIssues.class);
    private static final int MOST = 100;
    private static final Duration LONGEST_WAIT = Duration.ofHours(1);

    private final JobContext context;
    private final Map<Long, Failures> issues = new ConcurrentHashMap<>();

    private record Failures(Instant first, Instant last) {
        boolean isDue(Instant now) {
            Duration waited = Duration.between(last, now);
            return waited.compareTo(Duration.between(first, last)) >= 0 || waited.compareTo(LONGEST_WAIT) >= 0;
        }
    }

    UnreadableIssues(JobContext context) {
        this.context = context;
        context.metrics().gauge(JiraMetrics.UNREADABLE_ISSUES, issues::size);
    }

    /** Notes the outcome of a read: these ids were tried, and those failed. */
    void note(List<Long> tried, Map<Long, String> failed) {
        tried.stream().filter(id -> !failed.containsKey(id)).forEach(issues::remove);
        failed.forEach(this::add);
    }

    private void add(long id, String problem) {
        Instant now = context.steadyClock().instant();
        issues.merge(id, new Failures(now, now), (earlier, latest) -> new Failures(earlier.first(), now));
        if (issues.size() > MOST) {
            throw new ConnectException("Jira fails to serve more than " + MOST + " issues, among them id " + id + ": "
                    + problem + ". Check Jira's health and logs, then restart the task.");
        }
        LOG.warn("Issue {} could not be read and will be tried again: {}", id, problem);
        Cancellation.during(() ->
                context.report(new StatusEvent("issue-unreadable", Long.toString(id), Map.of("problem", problem))));
    }

    List<Long> due() {
        Instant now = context.steadyClock().instant();
        return issues.entrySet().stream()
                .filter(issue -> issue.getValue().isDue(now))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    boolean isEmpty() {
        return issues.isEmpty();
    }
}
