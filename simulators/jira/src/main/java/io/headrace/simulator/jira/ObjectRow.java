package io.headrace.simulator.jira;

import java.util.List;
import java.util.stream.Stream;

/** A row of one of the site's objects: its primary key, and a text that changes when the row does, or empty text. */
public record ObjectRow(List<String> key, String label) {
    static ObjectRow of(String label, Object... key) {
        return new ObjectRow(Stream.of(key).map(String::valueOf).toList(), label);
    }
}
