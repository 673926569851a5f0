package io.headrace.testkit;

import io.headrace.ingest.IngestionRecord;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** What every mirror promises of its topics: they come to equal the source, and nothing is sent twice without cause. */
final class MirrorContract {
    private final Broker broker;
    private final HistorySource source;
    private final boolean exactlyOnce;
    private final Set<String> topics;
    private final Set<String> mayRepeat = new HashSet<>();
    private final List<String> repeats = new ArrayList<>();

    MirrorContract(Broker broker, HistorySource source, DeliveryMode mode) {
        this.broker = broker;
        this.source = source;
        exactlyOnce = mode == DeliveryMode.EXACTLY_ONCE;
        topics = Set.copyOf(source.rows().keySet());
        topics.stream().filter(source::repeatsBesideChange).forEach(mayRepeat::add);
        broker.onRecord(this::watch);
    }

    /** A task ended with work undone, so one that cannot count on transactions must doubt what it had sent. */
    void interrupted() {
        restarted(topic -> true);
    }

    void restarted(Predicate<String> doubted) {
        if (!exactlyOnce) {
            topics.stream().filter(doubted).forEach(mayRepeat::add);
        }
    }

    void recreated(String topic) {
        mayRepeat.add(topic);
    }

    /** Without exactly-once, a key that may have been sent gets a tombstone even if it was not. */
    private void watch(IngestionRecord record) {
        if (topics.contains(record.topic()) && !mayRepeat.contains(record.topic())) {
            IngestionRecord before = broker.compacted(record.topic()).get(record.key());
            boolean needless = before == null
                    ? record.value() == null && exactlyOnce
                    : Objects.equals(before.value(), record.value());
            if (needless) {
                repeats.add(describe(record));
            }
        }
    }

    /** How the compacted topics differ from the source. */
    List<String> differences() {
        List<String> differences = new ArrayList<>();
        source.rows().forEach((topic, rows) -> {
            List<Object> missing = new ArrayList<>(rows);
            for (IngestionRecord record : broker.compacted(topic).values()) {
                source.rowOf(record)
                        .filter(row -> !missing.remove(row))
                        .ifPresent(row -> differences.add(topic + " is left with " + row));
            }
            missing.forEach(row -> differences.add(topic + " lacks " + row));
        });
        return differences;
    }

    void check() {
        requireNone("The topics differ from the source", differences());
        requireNone("Sent again without cause", repeats);
    }

    static void requireSilence(String occasion, List<IngestionRecord> sent) {
        requireNone(
                "Sent by " + occasion,
                sent.stream().map(MirrorContract::describe).toList());
    }

    private static String describe(IngestionRecord record) {
        return record.topic() + " " + record.key() + (record.value() == null ? " (tombstone)" : "");
    }

    private static void requireNone(String fault, List<String> cases) {
        if (!cases.isEmpty()) {
            throw new AssertionError(
                    fault + ", " + cases.size() + " in all: " + cases.subList(0, Math.min(10, cases.size())));
        }
    }
}
