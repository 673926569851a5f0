package io.headrace.jira.catalogue;

import io.headrace.jira.lists.StreamRead;
import io.headrace.jira.stream.Operation;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;

/** Keeps one stream's topic up with Jira. */
interface Follower {
    /** A hash of the settings that decide what the topic holds. */
    int shape();

    List<Map<String, String>> stateKeys();

    /** Sends what is new. A row that was never sent goes as {@code ifNew} says for its parent. */
    void catchUp(StreamRead pass, Ledger ledger, LongFunction<Operation> ifNew) throws InterruptedException;

    /** Whether any tombstones are held back. */
    default boolean holdsRows(Ledger ledger) {
        return false;
    }
}
