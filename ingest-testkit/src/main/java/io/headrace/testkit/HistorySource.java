package io.headrace.testkit;

import io.headrace.ingest.IngestionRecord;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The system that a mirror reads in a random history. It must be seeded, so that a history can be played again. */
public interface HistorySource {
    /** Makes any change that the real system could see. */
    void change();

    /** Adds a row that belongs in a topic, and that {@link #change} leaves alone while the history works on it. */
    NewRow addRow();

    /** By mirrored topic, the rows that it should hold now, in the form that {@link #rowOf} gives. */
    Map<String, List<?>> rows();

    /** The columns to compare, with the key among them. Empty for a record that may outlive its row. */
    Optional<?> rowOf(IngestionRecord record);

    /** Starts a fault, or plays a scene that only this source knows. */
    default void disturb(MirrorHistory history) {}

    /** Ends all faults, and lets time pass until the source shows every change. */
    default void calm() {}

    /** Whether a task is right to fail with this during a fault. The history then restarts it. */
    default boolean isOutage(RuntimeException failure) {
        return false;
    }

    /** Whether this topic's rows share one hash, so that a change to one may bring the others again. */
    default boolean repeatsBesideChange(String topic) {
        return false;
    }

    /** Whether, without exactly-once, a clean restart may later bring this topic's rows again beside one that changed. */
    default boolean repeatsAfterRestart(String topic) {
        return false;
    }

    /**
     * A row that a history changes around a crash.
     *
     * @param rename gives the row a name, which may be one that it had before
     */
    record NewRow(String topic, Consumer<String> rename, Runnable remove, Runnable putBack) {}
}
