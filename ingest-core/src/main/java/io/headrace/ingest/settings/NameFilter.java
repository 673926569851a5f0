package io.headrace.ingest.settings;

import java.util.ArrayList;
import java.util.List;

/** Selects the names that match an inclusion and no exclusion. Having no inclusions means every name. */
public record NameFilter(List<Wildcard> includes, List<Wildcard> excludes) {
    public static final NameFilter ALL = new NameFilter(List.of(), List.of());

    public NameFilter {
        includes = List.copyOf(includes);
        excludes = List.copyOf(excludes);
    }

    /** A pattern that starts with {@code !} is an exclusion. */
    public static NameFilter of(List<String> patterns) {
        List<Wildcard> includes = new ArrayList<>();
        List<Wildcard> excludes = new ArrayList<>();
        for (String pattern : patterns) {
            if (pattern.startsWith("!")) {
                excludes.add(new Wildcard(pattern.substring(1).strip()));
            } else {
                includes.add(new Wildcard(pattern));
            }
        }
        return new NameFilter(includes, excludes);
    }

    public boolean matches(String name) {
        return (includes.isEmpty() || includes.stream().anyMatch(pattern -> pattern.matches(name)))
                && excludes.stream().noneMatch(pattern -> pattern.matches(name));
    }
}
