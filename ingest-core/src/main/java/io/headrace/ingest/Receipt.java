package io.headrace.ingest;

/** Follows an emitted result into Kafka. */
public interface Receipt {
    /** Whether Kafka has this result, and every record that the task emitted before it. */
    boolean isAcknowledged();

    void awaitAcknowledged() throws InterruptedException;

    /** Whether a restart would find the result's offset. It never blocks, and so may say no for a moment longer. */
    boolean isStored();

    /**
     * Waits until a restart would find the result's offset, which on an at-least-once worker takes up to
     * {@code offset.flush.interval.ms}. Emit nothing more under the same key meanwhile.
     */
    void awaitStored() throws InterruptedException;
}
