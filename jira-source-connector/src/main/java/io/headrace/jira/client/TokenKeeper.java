package io.headrace.jira.client;

import io.headrace.ingest.IngestionRequest;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.StreamingJob;
import java.time.Duration;

/** Renews a rotating token for the other tasks, even while the task that holds it has nothing to read. */
record TokenKeeper(JiraClient client) implements StreamingJob {
    private static final Duration INTERVAL = Duration.ofMinutes(1);

    @Override
    public void stream(IngestionRequest request, JobContext context) throws InterruptedException {
        while (true) {
            context.pause(INTERVAL);
            client.verifyToken();
        }
    }
}
