package io.headrace.testkit;

import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Runs a check for many seeds, on all cores. {@code -Dheadrace.first.seed=N} says where to begin. */
public final class Seeds {
    private Seeds() {}

    /**
     * Fails with the first few seeds whose check failed.
     *
     * @param property the system property that overrides the count, such as {@code headrace.histories}
     */
    public static void check(String property, long count, LongConsumer check) {
        long first = Long.getLong("headrace.first.seed", 0);
        long seeds = Long.getLong(property, count);
        List<AssertionError> failures = LongStream.range(first, first + seeds)
                .parallel()
                .mapToObj(seed -> failureOf(seed, check))
                .flatMap(Optional::stream)
                .toList();
        if (!failures.isEmpty()) {
            throw new AssertionError(
                    failures.stream()
                            .limit(5)
                            .map(AssertionError::getMessage)
                            .collect(Collectors.joining(
                                    "\n", failures.size() + " of " + seeds + " seeds failed.\n", "")),
                    failures.get(0));
        }
    }

    private static Optional<AssertionError> failureOf(long seed, LongConsumer check) {
        try {
            check.accept(seed);
            return Optional.empty();
        } catch (AssertionError | RuntimeException failure) {
            return Optional.of(new AssertionError("Seed " + seed + ": " + failure.getMessage(), failure));
        }
    }
}
