package io.headrace.sandbox.jira;

import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.sandbox.BlackBox;
import io.headrace.sandbox.Sandbox;
import io.headrace.simulator.jira.Deployment;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A short form of {@code ./quickstart soak}. */
@BlackBox
class CrashIT {
    private static final int ISSUES = 600;
    private static final int KILLS = 2;

    @Test
    void anExactlyOnceWorkerLosesLeavesAndRepeatsNothing(Sandbox sandbox) throws Exception {
        assertThat(soak(Deployment.CLOUD, true, sandbox))
                .allMatch(count -> count.records() > 0 && count.isExact() && count.repeated() == 0);
    }

    @Test
    void anAtLeastOnceWorkerLosesAndLeavesNothing(Sandbox sandbox) throws Exception {
        assertThat(soak(Deployment.DATA_CENTER, false, sandbox))
                .allMatch(count -> count.records() > 0 && count.isExact());
    }

    private static List<StreamCheck.Count> soak(Deployment deployment, boolean exactlyOnce, Sandbox sandbox)
            throws Exception {
        return new Soak(deployment, exactlyOnce, Soak.Pace.QUICK, ISSUES, KILLS, 1)
                .run(sandbox.broker(), sandbox.name(), kill -> {});
    }
}
