package io.headrace.jethro.run;

import io.headrace.ingest.metrics.Metric;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.ingest.metrics.Phase;
import io.headrace.jethro.split.Plan;
import io.headrace.jethro.split.SplitPosition;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Publishes the phase and the progress of one task's splits as metrics. */
final class SplitMetrics {
    private final Metrics metrics;
    private final List<String> ownSplits;
    private final Map<String, Long> sent = new HashMap<>();
    private final Set<String> done = new HashSet<>();
    private final Map<String, Long> expected = new HashMap<>();
    private final Set<String> reading = new HashSet<>();
    private String planId = "";
    private boolean acting;

    SplitMetrics(Metrics metrics, List<String> ownSplits) {
        this.metrics = metrics;
        this.ownSplits = ownSplits;
        metrics.phase(Phase.IDLE);
    }

    synchronized void acting(boolean now) {
        acting = now;
        publishPhase();
    }

    synchronized void begin(Plan plan, String split, SplitPosition start) {
        if (!plan.id().equals(planId)) {
            planId = plan.id();
            sent.clear();
            done.clear();
            expected.clear();
            ownSplits.forEach(name -> metrics.set(JethroMetrics.SPLIT_ROWS, name, 0));
            plan.splits().stream()
                    .filter(ownSplits::contains)
                    .forEach(name -> expected.put(name, plan.expectedRows(name)));
            metrics.set(JethroMetrics.SPLITS_EXPECTED, expected.size());
        }
        reading.add(split);
        publishPhase();
        reach(split, start.rows(), start.finished());
    }

    synchronized void reach(String split, long rows, boolean finished) {
        sent.put(split, rows);
        if (finished) {
            done.add(split);
        }
        expected.merge(split, rows, finished ? (estimate, actual) -> actual : Math::max);
        metrics.set(JethroMetrics.SPLIT_ROWS, split, (double) rows);
        metrics.set(JethroMetrics.SPLITS_DONE, done.size());
        metrics.set(
                Metric.ITEMS_DONE,
                sent.values().stream().mapToDouble(Long::doubleValue).sum());
        metrics.set(
                Metric.ITEMS_EXPECTED,
                expected.values().stream().mapToDouble(Long::doubleValue).sum());
    }

    synchronized void end(String split) {
        reading.remove(split);
        publishPhase();
    }

    private void publishPhase() {
        metrics.phase(acting ? Phase.ACTING : reading.isEmpty() ? Phase.IDLE : Phase.LOADING);
    }
}
