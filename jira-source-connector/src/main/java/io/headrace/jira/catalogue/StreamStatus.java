package io.headrace.jira.catalogue;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.StatusEvent;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.lists.StreamRead.SkippedParent;
import io.headrace.jira.metrics.JiraMetrics;
import io.headrace.jira.privacy.Privacy;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.connect.errors.ConnectException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Shows what is skipped of a stream, in the metrics and, when it changes, in the log and on the status topic. */
final class StreamStatus {
    private static final Logger LOG = LoggerFactory.getLogger(StreamStatus.class);
    private static final int PARENTS_NAMED = 10;
    private static final String STATE = "state";
    private static final String REASON = "reason";

    private final String stream;
    private final String subject;
    private final Privacy privacy;
    private final JobContext context;
    private Map<String, String> shown = Map.of();

    StreamStatus(String stream, String subject, Privacy privacy, JobContext context) {
        this.privacy = privacy;
        this.stream = stream;
        this.subject = subject;
        this.context = context;
    }

    void skipped(String cause) throws InterruptedException {
        String reason = String.valueOf(privacy.withoutPeople(cause));
        context.metrics().set(JiraMetrics.STREAM_SKIPPED, stream, 1);
        if (show(Map.of(STATE, "skipped", REASON, reason))) {
            LOG.warn("Skipping the stream {}. {}", stream, reason);
        }
    }

    void read(List<SkippedParent> skipped) throws InterruptedException {
        context.metrics().set(JiraMetrics.STREAM_SKIPPED, stream, 0);
        context.metrics().set(JiraMetrics.SKIPPED_PARENTS, stream, skipped.size());
        String named = skipped.stream()
                .limit(PARENTS_NAMED)
                .map(parent -> privacy.withoutPeople(parent.name() + " (" + cause(parent.problem()) + ")"))
                .collect(Collectors.joining(", "));
        if (skipped.isEmpty()) {
            show(Map.of(STATE, "read"));
        } else if (show(Map.of(STATE, "read", "skippedParents", Integer.toString(skipped.size()), REASON, named))) {
            boolean anyFailing = skipped.stream().anyMatch(parent -> parent.problem() instanceof BrokenReply);
            String message = "The stream " + stream + " skips " + skipped.size() + " of its parents: " + named;
            if (anyFailing) {
                LOG.warn("{}", message);
            } else {
                LOG.info("{}", message);
            }
        }
    }

    /** Jira's words about a board's broken filter quote it, and so the people whom it names. */
    String cause(ConnectException problem) {
        if (privacy.mode() == Privacy.Mode.KEEP) {
            return String.valueOf(problem.getMessage());
        }
        return problem instanceof Refusal refusal ? "HTTP " + refusal.status() : "no usable answer";
    }

    private boolean show(Map<String, String> details) throws InterruptedException {
        if (details.equals(shown)) {
            return false;
        }
        shown = details;
        context.report(new StatusEvent("stream-state", subject, details));
        return true;
    }
}
