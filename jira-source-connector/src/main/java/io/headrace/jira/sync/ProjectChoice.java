package io.headrace.jira.sync;

import io.headrace.ingest.settings.NameFilter;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * What a schedule's or trigger's partitions mean for the issues. Project keys narrow the run to those projects, and
 * the name of any stream that issues own stands for all of them, since one pass feeds them all.
 *
 * @param projectKeys asked only for a filter that has patterns
 */
record ProjectChoice(Set<String> ownedStreams, Supplier<Set<String>> projectKeys) {
    boolean selectsIssues(NameFilter partitions) {
        return narrowing(partitions).map(keys -> !keys.isEmpty()).orElse(true);
    }

    /** The projects to read, or empty for no restriction. */
    Optional<List<String>> narrowing(NameFilter partitions) {
        if (partitions.equals(NameFilter.ALL)) {
            return Optional.empty();
        }
        Set<String> all = projectKeys.get();
        boolean namesStreams = ownedStreams.stream().anyMatch(partitions::matches);
        boolean namesProjects = partitions.includes().stream()
                .filter(pattern -> ownedStreams.stream().noneMatch(pattern::matches))
                .anyMatch(pattern -> all.stream().anyMatch(pattern::matches));
        if (!namesStreams && !namesProjects) {
            return Optional.of(List.of());
        }
        NameFilter choice = namesProjects ? partitions : new NameFilter(List.of(), partitions.excludes());
        return Optional.of(all.stream().filter(choice::matches).sorted().toList())
                .filter(keys -> keys.size() < all.size());
    }
}
