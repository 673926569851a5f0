package io.headrace.jira.sync;

import io.headrace.ingest.parallel.Workers;
import io.headrace.jira.client.Jira;
import io.headrace.jira.search.IssueSearch;
import java.util.concurrent.Executor;

/**
 * A way to Jira with workers of its own. Live changes have one and everything else another, so that neither queues
 * behind the other; the client still holds both to one limit on requests.
 *
 * @param overtakes whether it reads an issue that the other lane is already reading
 */
record Lane(Jira jira, IssueSearch search, Workers batches, Workers followUps, boolean overtakes) {
    static Lane live(Jira jira, Executor threads, int width) {
        return of(jira.urgent(), threads, width, true);
    }

    static Lane background(Jira jira, Executor threads, int width) {
        return of(jira, threads, width, false);
    }

    private static Lane of(Jira jira, Executor threads, int width, boolean overtakes) {
        // One batch more than there are request slots, since a batch also spends time converting.
        return new Lane(
                jira, new IssueSearch(jira), new Workers(threads, width + 1), new Workers(threads, width), overtakes);
    }
}
