package io.headrace.jira.catalogue;

import io.headrace.jira.lists.ListCache;
import io.headrace.jira.lists.ListScope;

/** Does what a round has to do for one stream. */
interface Keeper {
    String name();

    /** Whether nothing is left to do at a start under the present settings. */
    boolean isLoaded(ListScope reach);

    /**
     * Brings the stream up to date.
     *
     * @param lastChance whether no round is sure to follow, so that a list that cannot be read must fail the task
     */
    void keep(ListCache round, boolean lastChance) throws InterruptedException;
}
