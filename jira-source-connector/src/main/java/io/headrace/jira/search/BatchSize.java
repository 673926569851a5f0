package io.headrace.jira.search;

import java.util.List;

/** Keeps replies to a size that many requests in flight can share a small heap with, however large the issues are. */
public final class BatchSize {
    private static final int TARGET_BYTES = 4_000_000;
    private static final int BEFORE_MEASURING = 100;
    private static final double WEIGHT_OF_AN_ISSUE = 0.002;

    private double bytesPerIssue = (double) TARGET_BYTES / BEFORE_MEASURING;
    private long measured;

    public synchronized int upTo(int limit) {
        return (int) Math.max(1, Math.min(limit, TARGET_BYTES / bytesPerIssue));
    }

    public synchronized void learnFrom(List<FoundIssue> issues) {
        issues.forEach(issue -> issue.bytes().ifPresent(this::measure));
    }

    private void measure(int bytes) {
        measured++;
        bytesPerIssue += (bytes - bytesPerIssue) * Math.max(WEIGHT_OF_AN_ISSUE, 1.0 / measured);
    }
}
