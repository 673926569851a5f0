package io.headrace.ingest.metrics;

import java.util.Map;

/** A metric with the value of its tag, which is empty if it has none. */
record Series(Metric metric, String tagValue) {
    Series {
        if (metric.tag().isEmpty() != tagValue.isEmpty()) {
            throw new IllegalArgumentException(
                    metric + (tagValue.isEmpty() ? " needs the name of a " + metric.tag() : " takes no tag"));
        }
    }

    Map<String, String> tags() {
        return tagValue.isEmpty() ? Map.of() : Map.of(metric.tag(), tagValue);
    }
}
