package io.headrace.jira;

import io.headrace.ingest.Jobs;
import io.headrace.ingest.connect.JobTask;
import io.headrace.jira.client.auth.SharedAuthState;
import io.headrace.jira.config.JiraConfig;

/** Reads its share of a Jira site. */
public final class JiraSourceTask extends JobTask {
    @Override
    protected void setUp(Jobs jobs) throws InterruptedException {
        JiraJobs.register(jobs, JiraConfig.from(jobs.settings()), SharedAuthState.current());
    }
}
