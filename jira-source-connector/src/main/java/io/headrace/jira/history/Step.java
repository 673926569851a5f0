package io.headrace.jira.history;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one edit did to one field: its whole value before and after. */
record Step(Moment moment, List<Value> before, List<Value> after) {

    /** Joins the items of one edit, such as X to empty and empty to Y. */
    static Step merged(List<Step> items) {
        List<Value> before = List.of();
        List<Value> after = List.of();
        for (Step item : items) {
            boolean continues = !after.isEmpty() && same(after, item.before);
            before = before.isEmpty() && !continues ? item.before : before;
            after = continues || !item.after.isEmpty() ? item.after : after;
        }
        return new Step(items.get(0).moment, before, after);
    }

    /** Imports can number the edits of one instant against their true order. Each one's old value shows that order. */
    static List<Step> chained(List<Step> steps) {
        List<Step> chain = new ArrayList<>();
        while (chain.size() < steps.size()) {
            Instant time = steps.get(chain.size()).moment.time();
            List<Step> tied = steps.subList(chain.size(), steps.size()).stream()
                    .takeWhile(step -> Objects.equals(time, step.moment.time()))
                    .toList();
            chain.addAll(tied.size() == 1 ? tied : untied(tied, chain.isEmpty() ? null : chain.get(chain.size() - 1)));
        }
        return chain;
    }

    /** The order stays as it is unless another one makes an unbroken chain. */
    private static List<Step> untied(List<Step> tied, @Nullable Step previous) {
        for (Step first : tied) {
            if (previous != null && !first.follows(previous)) {
                continue;
            }
            List<Step> left = new ArrayList<>(tied);
            List<Step> chain = new ArrayList<>();
            Optional<Step> next = Optional.of(first);
            while (next.isPresent()) {
                Step step = next.get();
                left.remove(step);
                chain.add(new Step(tied.get(chain.size()).moment, step.before, step.after));
                next = left.stream().filter(other -> other.follows(step)).findFirst();
            }
            if (left.isEmpty()) {
                return chain;
            }
        }
        return tied;
    }

    private boolean follows(Step other) {
        return same(other.after, before);
    }

    static boolean same(List<Value> left, List<Value> right) {
        return left.size() == right.size()
                && left.stream().allMatch(value -> right.stream().anyMatch(value::isSame));
    }
}
