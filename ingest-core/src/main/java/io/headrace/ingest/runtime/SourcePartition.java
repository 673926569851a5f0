package io.headrace.ingest.runtime;

import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A map that is quick to hash and compare, as the worker does with the source partition of every record. */
final class SourcePartition extends AbstractMap<String, String> {
    private final Map<String, String> entries;
    private final int hash;
    private final String[] flat;

    SourcePartition(Map<String, String> entries) {
        this.entries = Collections.unmodifiableMap(entries);
        hash = entries.hashCode();
        flat = entries.entrySet().stream()
                .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
                .toArray(String[]::new);
    }

    @Override
    public Set<Entry<String, String>> entrySet() {
        return entries.entrySet();
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return (other instanceof SourcePartition partition && Arrays.equals(flat, partition.flat))
                || entries.equals(other);
    }
}
