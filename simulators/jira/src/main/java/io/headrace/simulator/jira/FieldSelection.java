package io.headrace.simulator.jira;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The fields that a request asks for, with {@code *all}, {@code *navigable} and {@code -name} worked out. */
final class FieldSelection {
    final List<String> system;
    final Map<String, Item> custom = new LinkedHashMap<>();

    private final Set<String> names;

    FieldSelection(SiteState site, List<String> requested, String byDefault) {
        names = new HashSet<>(requested);
        if (requested.stream().allMatch(name -> name.startsWith("-"))) {
            names.add(requested.isEmpty() ? byDefault : "*navigable");
        }
        system = SystemField.ALL.stream()
                .map(SystemField::id)
                .filter(this::includes)
                .filter(id -> SystemField.isAvailable(id, site.behaviour))
                .toList();
        for (Item field : site.catalogue.list(Kind.FIELDS)) {
            if (includes(CustomValues.PREFIX + field.id())) {
                custom.put(CustomValues.PREFIX + field.id(), field);
            }
        }
    }

    boolean includes(String id) {
        return !names.contains("-" + id)
                && (names.contains(id)
                        || names.contains("*all")
                        || (names.contains("*navigable") && SystemField.isNavigable(id)));
    }

    boolean onlyIdentifies() {
        return Set.of("id", "key").containsAll(names);
    }

    boolean names(String id) {
        return names.contains(id);
    }

    boolean hasWildcard() {
        return names("*all") || names("*navigable");
    }

    boolean hasArray() {
        return SystemField.ALL.stream().anyMatch(field -> !field.items().isEmpty() && includes(field.id()))
                || custom.values().stream()
                        .anyMatch(field -> FieldType.of(field).isArray());
    }
}
