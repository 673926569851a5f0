package io.headrace.jira;

import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;

/** The kinds of site and worker on which a promise must hold. */
enum Setup {
    CLOUD_EXACTLY_ONCE(Deployment.CLOUD, true, 1),
    CLOUD_AT_LEAST_ONCE(Deployment.CLOUD, false, 3),
    DATA_CENTER_EXACTLY_ONCE(Deployment.DATA_CENTER, true, 3),
    DATA_CENTER_AT_LEAST_ONCE(Deployment.DATA_CENTER, false, 1);

    final Deployment deployment;
    final boolean exactlyOnce;
    final int tasks;

    Setup(Deployment deployment, boolean exactlyOnce, int tasks) {
        this.deployment = deployment;
        this.exactlyOnce = exactlyOnce;
        this.tasks = tasks;
    }

    JiraSimulator.Builder site(int issues) {
        return JiraSimulator.builder(deployment).issues(issues);
    }

    /** Starts new tasks, after a clean stop of any that run. */
    SteppedConnect start(SteppedConnect connect) {
        return connect.set("exactly.once.support", exactlyOnce ? "required" : "requested")
                .start(tasks);
    }
}
