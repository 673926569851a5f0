package io.headrace.sandbox.jira;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.sandbox.BlackBox;
import io.headrace.sandbox.Sandbox;
import io.headrace.simulator.jira.Deployment;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** A short form of {@code ./quickstart soak}. */
@BlackBox
class CrashIT {
    private static final int ISSUES = 1_500;
    private static final int KILLS = 2;

    @Test
    void anExactlyOnceWorkerLosesAndRepeatsNothing(Sandbox sandbox) throws IOException {
        Soak.Outcome outcome =
                new Soak(Deployment.CLOUD, true, ISSUES, KILLS, 1).run(sandbox.broker(), sandbox.name(), kill -> {});

        assertThat(outcome.mirror()).matches(Mirror::isExact);
        assertThat(outcome.repeats()).isZero();
    }

    @Test
    void anAtLeastOnceWorkerLosesNothing(Sandbox sandbox) throws IOException {
        Soak.Outcome outcome = new Soak(Deployment.DATA_CENTER, false, ISSUES, KILLS, 2)
                .run(sandbox.broker(), sandbox.name(), kill -> {});

        assertThat(outcome.mirror().lost()).isEmpty();
    }
}
