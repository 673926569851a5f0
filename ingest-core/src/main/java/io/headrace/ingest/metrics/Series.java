package io.headrace.ingest.metrics;

/** A metric with the value of its tag, which is empty if it has none. */
record Series(Metric metric, String tagValue) {
    Series {
        if (metric.tag().isEmpty() != tagValue.isEmpty()) {
            throw new IllegalArgumentException(
                    metric + (tagValue.isEmpty() ? " needs the name of a " + metric.tag() : " takes no tag"));
        }
    }
}
