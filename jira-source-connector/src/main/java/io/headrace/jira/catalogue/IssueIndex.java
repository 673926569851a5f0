package io.headrace.jira.catalogue;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/** The project of each issue that a read of a stream met, and the ledger's buckets that have its rows. Immutable. */
final class IssueIndex {
    static final IssueIndex EMPTY = new Builder().build();

    /** An issue's id and a bucket share one number, since a stream can have millions of rows. */
    private static final int BUCKET_BITS = 16;

    private final long[] rows;
    private final Map<String, long[]> issuesByProject = new HashMap<>();

    static final class Builder {
        private final LongStream.Builder rows = LongStream.builder();
        private final Map<String, LongStream.Builder> issuesByProject = new HashMap<>();

        void addIssue(String project, long issue) {
            issuesByProject
                    .computeIfAbsent(project, first -> LongStream.builder())
                    .add(issue);
        }

        void addRow(long issue, long bucket) {
            rows.add((issue << BUCKET_BITS) | bucket);
        }

        IssueIndex build() {
            return new IssueIndex(this);
        }
    }

    private IssueIndex(Builder builder) {
        rows = builder.rows.build().sorted().toArray();
        builder.issuesByProject.forEach((project, issues) ->
                issuesByProject.put(project, issues.build().sorted().distinct().toArray()));
    }

    int size() {
        return rows.length;
    }

    /** Its key or id. */
    Optional<String> projectOf(long issue) {
        return issuesByProject.entrySet().stream()
                .filter(project -> Arrays.binarySearch(project.getValue(), issue) >= 0)
                .map(Map.Entry::getKey)
                .findAny();
    }

    LongStream bucketsOf(long issue) {
        int found = Arrays.binarySearch(rows, issue << BUCKET_BITS);
        return Arrays.stream(rows, found < 0 ? ~found : found, rows.length)
                .takeWhile(row -> row >> BUCKET_BITS == issue)
                .map(row -> row - (issue << BUCKET_BITS));
    }
}
