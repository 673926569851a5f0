package io.headrace.jira.sync;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.parallel.Processors;
import io.headrace.ingest.parallel.Workers;
import io.headrace.jira.client.Jira;
import io.headrace.jira.search.IssueSearch;
import java.time.InstantSource;
import java.util.concurrent.Executor;

/**
 * A way to Jira with workers of its own. Live changes have one and everything else another, so that neither queues
 * behind the other; the client still holds both to one limit on requests.
 *
 * @param width how many batches it works on at once
 * @param live whether it reads an issue that the other lane is already reading
 */
record Lane(
        Jira jira,
        IssueSearch search,
        Workers batches,
        Workers followUps,
        Processors processors,
        int width,
        boolean live,
        InstantSource clock) {
    static Lane of(Jira jira, JobContext context, int requests, boolean live) {
        Jira way = live ? jira.urgent() : jira;
        Executor threads = context.executor(live ? "live" : "issues");
        // One batch more than there are request slots, since a batch also spends time converting.
        return new Lane(
                way,
                new IssueSearch(way),
                new Workers(threads, requests + 1),
                new Workers(threads, requests),
                new Processors(),
                requests + 1,
                live,
                context.steadyClock());
    }
}
