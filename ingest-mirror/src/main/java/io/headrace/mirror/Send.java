package io.headrace.mirror;

import io.headrace.mirror.ledger.Change;

/**
 * A record that is due.
 *
 * @param checkpoint the checkpoint that must be stored before it goes
 */
record Send(Output output, Change change, Operation operation, long checkpoint) {
    /** In place of a checkpoint: it can go at once. */
    static final long NOW = 0;

    /** In place of a checkpoint: the first one after the key's mark, which has yet to be written. */
    static final long AFTER_MARKING = Long.MAX_VALUE;

    Send inPlaceOf(Send waited) {
        Change carried = new Change(
                change.key(), change.row(), change.hash(), change.known(), change.mark(), waited.change.replaced());
        return new Send(output, carried, operation, waited.checkpoint);
    }

    Send after(long other) {
        return new Send(output, change, operation, other);
    }
}
