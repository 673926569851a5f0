package io.headrace.jira.metrics;

import io.headrace.ingest.metrics.Metric;

/** The metrics of the Jira connector alone. */
public final class JiraMetrics {
    public static final Metric LAST_POLL_AGE_SECONDS =
            Metric.gauge("last-poll-age-seconds", "Time since the last poll that succeeded.");
    public static final Metric LAST_RECONCILIATION_AGE_SECONDS =
            Metric.gauge("last-reconciliation-age-seconds", "Time since the last complete comparison with the source.");
    public static final Metric KEY_CHANGES_TOTAL = Metric.counter(
                    "key-changes-total",
                    "Rows whose key in the source changed, such as an issue moved to another project.")
            .by("stream");
    public static final Metric WARNINGS_TOTAL =
            Metric.counter("warnings-total", "Odd values noted in records, such as an impossible date.");
    public static final Metric UNREADABLE_ISSUES =
            Metric.gauge("unreadable-issues", "Issues that the source fails to serve, which are being tried again.");
    public static final Metric OUTAGE = Metric.gauge("outage", "1 while the task waits for Jira to answer again.");
    public static final Metric THROTTLED_SECONDS_TOTAL =
            Metric.counter("throttled-seconds-total", "Time spent waiting because the source asked for it.");
    public static final Metric STREAM_SKIPPED = Metric.gauge(
                    "stream-skipped", "1 while the stream is skipped because the site lacks or forbids it.")
            .by("stream");
    public static final Metric SKIPPED_PARENTS = Metric.gauge(
                    "skipped-parents", "Boards, projects or fields whose rows Jira refused in the stream's last round.")
            .by("stream");

    private JiraMetrics() {}
}
