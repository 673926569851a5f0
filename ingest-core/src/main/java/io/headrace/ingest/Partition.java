package io.headrace.ingest;

import java.util.Map;

/**
 * A unit of work, such as a stream, a project or a split.
 *
 * @param name what partition filters match, and what the partition's state is stored under
 * @param dataSet a description of the data that the partition belongs to
 * @param properties whatever else the job wants to be told in each request
 */
public record Partition(String name, String dataSet, Map<String, String> properties) {
    public Partition {
        properties = Map.copyOf(properties);
    }

    public static Partition named(String name) {
        return new Partition(name, name, Map.of());
    }

    /** The key of the offset that a request carries. A job may keep state under other keys too. */
    public Map<String, String> stateKey() {
        return Map.of("partition", name);
    }
}
