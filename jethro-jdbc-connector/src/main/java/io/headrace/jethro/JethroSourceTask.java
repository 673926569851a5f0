package io.headrace.jethro;

import io.headrace.ingest.Jobs;
import io.headrace.ingest.connect.JobTask;
import io.headrace.jethro.run.RunJobs;
import io.headrace.jethro.run.RunSettings;

/** Reads a share of each run's splits. */
public final class JethroSourceTask extends JobTask {
    @Override
    protected void setUp(Jobs jobs) {
        RunJobs.register(RunSettings.from(jobs.settings()), jobs);
    }
}
