package io.headrace.jira.lists;

import io.headrace.jira.client.Jira;
import io.headrace.jira.jql.IssueFilter;

/** Lists for a test outside the catalogue's rounds, read on the calling thread. */
public final class UnsharedLists {
    private UnsharedLists() {}

    public static Lists of(Jira jira, IssueFilter filter) {
        return new StreamRead(new ListCache(jira, ListScope.of(filter), ListReader.Depth.WHOLE));
    }
}
