package io.headrace.sandbox.cluster;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Awaitility, set up for slow machines and for tests that run side by side. */
public final class Wait {
    static final Duration LIMIT = Duration.ofMinutes(4);

    private Wait() {}

    public static ConditionFactory patiently(String forWhat) {
        return Awaitility.await(forWhat)
                .atMost(LIMIT)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(200))
                .pollInSameThread()
                .dontCatchUncaughtExceptions();
    }
}
