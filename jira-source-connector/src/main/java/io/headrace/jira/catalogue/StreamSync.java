package io.headrace.jira.catalogue;

import io.headrace.jira.lists.ListCache;
import io.headrace.jira.lists.ListScope;
import java.util.Optional;

/** Does what a round has to do for one stream. */
interface StreamSync {
    String name();

    /** Whether nothing is left to do at a start under the present settings. */
    boolean isLoaded(ListScope scope);

    /** Whether it is expected to be readable, and was not read under the present settings. */
    default boolean isOutdated(ListScope scope) {
        return false;
    }

    /** Whether it was ever read. One that Jira refuses never is. */
    default boolean wasRead() {
        return false;
    }

    /** Whether rows have come to be owed that should not wait for the next round. */
    default boolean isOwed() {
        return false;
    }

    /** The scope of a round that left something unread, once it is time to repeat it. */
    default Optional<ListScope> dueRetry() {
        return Optional.empty();
    }

    /** Called before any stream of the round reads a list, since they share the answers. */
    default void beginRound() {}

    /**
     * Brings the stream up to date.
     *
     * @param lastChance true if no other round may follow, so that what cannot be read needs a {@link #dueRetry}
     * @return what to store once the rows are sent, if anything
     */
    Optional<Runnable> sync(ListCache lists, boolean lastChance) throws InterruptedException;
}
