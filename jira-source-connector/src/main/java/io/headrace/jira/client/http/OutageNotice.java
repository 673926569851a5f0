package io.headrace.jira.client.http;

import io.headrace.ingest.StatusEvent;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.jira.client.Timing;
import io.headrace.jira.metrics.JiraMetrics;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Shows an outage in the log, a metric and the status topic, for as long as any request is waiting one out. */
final class OutageNotice {
    private static final Logger LOG = LoggerFactory.getLogger(OutageNotice.class);

    private final Timing timing;
    private final Metrics metrics;
    private final Supervisor supervisor;
    private final Set<Retries.Attempt> waiting = ConcurrentHashMap.newKeySet();
    private boolean shown;
    private long began;

    OutageNotice(Timing timing, Metrics metrics, Supervisor supervisor) {
        this.timing = timing;
        this.metrics = metrics;
        this.supervisor = supervisor;
        metrics.set(JiraMetrics.OUTAGE, 0);
    }

    synchronized void begin(Retries.Attempt request, String problem) {
        waiting.add(request);
        if (!shown) {
            shown = true;
            began = timing.nanoTime();
            metrics.set(JiraMetrics.OUTAGE, 1);
            LOG.warn("Jira is unavailable, and the task waits for it. {}", problem);
            report("outage-began", Map.of("problem", problem));
        }
    }

    /** @param answered false if the request gave up or was cancelled, which is not the end of the outage */
    void end(Retries.Attempt request, boolean answered) {
        if (!waiting.contains(request)) {
            return;
        }
        synchronized (this) {
            waiting.remove(request);
            if (answered && waiting.isEmpty()) {
                shown = false;
                long seconds = Duration.ofNanos(timing.nanoTime() - began).toSeconds();
                metrics.set(JiraMetrics.OUTAGE, 0);
                LOG.info("Jira answers again, after {} s", seconds);
                report("outage-ended", Map.of("seconds", Long.toString(seconds)));
            }
        }
    }

    private void report(String event, Map<String, String> details) {
        Cancellation.during(() -> supervisor.report(new StatusEvent(event, "jira", details)));
    }
}
