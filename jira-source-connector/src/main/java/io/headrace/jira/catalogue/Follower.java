package io.headrace.jira.catalogue;

import io.headrace.jira.lists.StreamRead;
import io.headrace.mirror.Operation;
import java.util.function.LongFunction;

/** Keeps one stream's topic up with Jira. */
interface Follower {
    /** A hash of the settings that decide what the topic holds. */
    int shape();

    /** Not 0 if the topic is another than at the first start. */
    int topicMoved();

    /** See {@link StreamSync#beginRound}. */
    default void beginRound() {}

    /** Sends what is new. A row that was never sent goes as {@code ifNew} says for its parent. */
    void catchUp(StreamRead read, LongFunction<Operation> ifNew) throws InterruptedException;

    /** Removes rows that were sent under looser privacy settings and cannot be read again. */
    default void removeExposed() {}

    /** Whether any tombstones are held back. */
    default boolean holdsRows() {
        return false;
    }

    /** Whether issues have mentioned a row that was never sent, since this was last asked. */
    default boolean hasNewMentions() {
        return false;
    }
}
