package io.headrace.jira.sync;

import io.headrace.jira.search.FoundIssue;
import java.util.List;

/** Keeps replies to a size that many requests in flight can share a small heap with, however large the issues are. */
final class BatchSize {
    private static final int TARGET_CHARACTERS = 4_000_000;
    private static final int BEFORE_MEASURING = 100;
    private static final int SAMPLE_EVERY = 32;
    private static final double WEIGHT_OF_A_SAMPLE = 0.05;

    private double charactersPerIssue = (double) TARGET_CHARACTERS / BEFORE_MEASURING;
    private int samples;

    synchronized int upTo(int limit) {
        return (int) Math.max(1, Math.min(limit, TARGET_CHARACTERS / charactersPerIssue));
    }

    void learnFrom(List<FoundIssue> issues) {
        for (int i = 0; i < issues.size(); i += SAMPLE_EVERY) {
            sample(issues.get(i).json().toString().length());
        }
    }

    private synchronized void sample(int characters) {
        samples++;
        charactersPerIssue += (characters - charactersPerIssue) * Math.max(WEIGHT_OF_A_SAMPLE, 1.0 / samples);
    }
}
