package io.headrace.jira.history;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one field of one issue.
 *
 * @param changes its items in the history, oldest first
 * @param present its elements in the issue; null if the issue's value cannot be compared with the history's
 */
public record FieldLog(
        Notation notation, List<Change> changes, @Nullable List<Value> present) {

    public FieldLog {
        present = present == null
                ? null
                : present.stream()
                        .flatMap(value -> notation.ofIssue(value).stream())
                        .toList();
    }

    /** Without the changes that were made after the issue was read. */
    FieldLog upTo(@Nullable Instant updated) {
        return new FieldLog(
                notation,
                changes.stream()
                        .filter(change -> !Moment.of(change).isAfter(updated))
                        .toList(),
                present);
    }

    /** One step for each edit, oldest first. */
    List<Step> steps() {
        if (changes.isEmpty()) {
            return List.of();
        }
        Map<String, String> names = notation == Notation.LIST ? names() : Map.of();
        List<Step> items = changes.stream()
                // A workflow migration logs a move from a status to itself.
                .filter(change -> notation != Notation.STATUS
                        || change.to() == null
                        || !change.to().equals(change.from()))
                .map(change -> new Step(
                        Moment.of(change),
                        notation.read(change.from(), change.fromString(), names),
                        notation.read(change.to(), change.toText(), names)))
                .filter(item -> !item.before().isEmpty() || !item.after().isEmpty())
                .toList();
        if (notation == Notation.STATUS) {
            return Step.chained(items);
        }
        Collection<List<Step>> edits = items.stream()
                .collect(groupingBy(item -> item.moment().position(), TreeMap::new, toList()))
                .values();
        return notation.logsElements()
                ? ofElements(edits)
                : Step.chained(edits.stream().map(Step::merged).toList());
    }

    /** Undoes the edits to find the first list, and then does them again. */
    private List<Step> ofElements(Collection<List<Step>> edits) {
        List<Step> differences = edits.stream()
                .map(edit -> new Step(
                        edit.get(0).moment(),
                        edit.stream().flatMap(item -> item.before().stream()).toList(),
                        edit.stream().flatMap(item -> item.after().stream()).toList()))
                .toList();
        List<Value> list = Objects.requireNonNullElse(present, List.of());
        for (int i = differences.size() - 1; i >= 0; i--) {
            list = swapped(list, differences.get(i).after(), differences.get(i).before());
        }
        List<Step> steps = new ArrayList<>();
        for (Step difference : differences) {
            List<Value> before = swapped(list, List.of(), difference.before());
            list = swapped(list, difference.before(), difference.after());
            steps.add(new Step(difference.moment(), before, list));
        }
        return steps;
    }

    private List<Value> swapped(List<Value> list, List<Value> removed, List<Value> added) {
        Stream<Value> kept = list.stream()
                .filter(value -> Stream.concat(removed.stream(), added.stream())
                        .noneMatch(other -> notation.isSame(value, other)));
        return Stream.concat(kept, added.stream()).toList();
    }

    /** A name may hold commas. Each list that can be split tells the names that help to split its neighbours. */
    private Map<String, String> names() {
        Map<String, String> names = new HashMap<>();
        Consumer<Value> learn = value -> {
            if (value.id() != null && value.text() != null) {
                names.putIfAbsent(value.id(), value.text());
            }
        };
        Objects.requireNonNullElse(present, List.<Value>of()).forEach(learn);
        for (int known = -1; known < names.size(); ) {
            known = names.size();
            for (Change change : changes) {
                notation.read(change.from(), change.fromString(), names).forEach(learn);
                notation.read(change.to(), change.toText(), names).forEach(learn);
            }
        }
        return names;
    }
}
