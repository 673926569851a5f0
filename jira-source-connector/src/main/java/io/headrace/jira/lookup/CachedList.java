package io.headrace.jira.lookup;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A list read on first use, and again when it is old or lacks a key that was not asked for before. Thread-safe. */
final class CachedList<K, L> {
    private static final Duration KEPT_FOR = Duration.ofMinutes(5);

    private final InstantSource clock;
    private final Supplier<L> read;
    private final BiPredicate<L, K> has;
    private final Set<K> askedFor = new HashSet<>();
    private @Nullable L list;
    private Instant expiry = Instant.MIN;

    CachedList(InstantSource clock, Supplier<L> read, BiPredicate<L, K> has) {
        this.clock = clock;
        this.read = read;
        this.has = has;
    }

    /** The list, new enough to have the key if Jira lists it. */
    synchronized L covering(K key) {
        Instant now = clock.instant();
        if (list == null || now.isAfter(expiry) || !(askedFor.contains(key) || has.test(list, key))) {
            list = read.get();
            expiry = now.plus(KEPT_FOR);
        }
        askedFor.add(key);
        return list;
    }
}
