package io.headrace.jira;

import io.headrace.jira.client.InProcessSite;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.JiraSimulator;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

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

    /** Arguments for a test that takes one of these cases and a setup. */
    static Stream<Arguments> withEach(Object... cases) {
        return Stream.of(cases).flatMap(one -> Stream.of(values()).map(setup -> Arguments.of(one, setup)));
    }

    JiraSimulator.Builder site(int issues) {
        return JiraSimulator.builder(deployment).issues(issues);
    }

    /** A started connector that has not run yet. */
    SteppedConnect on(JiraSimulator.Builder site, String... settings) {
        return start(new SteppedConnect(new InProcessSite(site), settings));
    }

    SteppedConnect loaded(int issues, String... settings) {
        SteppedConnect connect = on(site(issues), settings);
        Steps.catchUp(connect);
        return connect;
    }

    /** Starts new tasks, after a clean stop of any that run. */
    SteppedConnect start(SteppedConnect connect) {
        return connect.set("exactly.once.support", exactlyOnce ? "required" : "requested")
                .start(tasks);
    }
}
