package io.headrace.sandbox;

import io.headrace.ingest.metrics.Metric;
import io.headrace.jethro.run.JethroMetrics;
import io.headrace.jira.metrics.JiraMetrics;
import io.headrace.mirror.MirrorMetrics;
import java.lang.reflect.Field;
import java.util.List;
import java.util.stream.Stream;

/** The metrics of every module. */
public final class DeclaredMetrics {
    private DeclaredMetrics() {}

    public static List<Metric> all() {
        return Stream.of(Metric.class, MirrorMetrics.class, JiraMetrics.class, JethroMetrics.class)
                .flatMap(holder -> Stream.of(holder.getFields()))
                .map(DeclaredMetrics::valueOf)
                .toList();
    }

    private static Metric valueOf(Field constant) {
        try {
            return (Metric) constant.get(null);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
