package io.headrace.jira;

import io.headrace.ingest.Jobs;
import io.headrace.ingest.connect.JobTask;
import io.headrace.jira.client.auth.SharedAuthState;
import io.headrace.jira.config.JiraConfig;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Reads its share of a Jira site. */
public final class JiraSourceTask extends JobTask {
    @Override
    protected void setUp(Jobs jobs) throws InterruptedException {
        ExecutorService threads = Executors.newCachedThreadPool(step -> {
            Thread thread = new Thread(step, "headrace-jira-reader");
            thread.setDaemon(true);
            return thread;
        });
        jobs.closeOnStop(threads::shutdownNow);
        JiraJobs.register(jobs, JiraConfig.from(jobs.settings()), SharedAuthState.current(), threads);
    }
}
