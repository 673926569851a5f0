package io.headrace.jira.objects;

/** How a list is spread over replies. */
public enum Paging {
    /** One reply holds the whole array. */
    NONE,
    /** One reply holds the whole array, or leaves it out if it is empty. */
    OMITTED_IF_EMPTY,
    /** The reply is the only row. */
    OBJECT,
    /** One reply holds a map, whose values are the rows. */
    MAP,
    /** One reply maps names to addresses that end in an id. Each gives a row with a {@code name} and an {@code id}. */
    LINKS,
    /** By {@code startAt}. */
    OFFSET,
    /** By {@code start}, until {@code isLastPage}. */
    SERVICE_DESK,
    /** By {@code page}, counted from 1, up to a {@code total}. */
    PAGE_NUMBER,
    /** By {@code cursor}. */
    CURSOR,
    /** No paging and a silent cap on users, so the search is narrowed until each part fits. */
    USER_SEARCH,
    /** No paging and a cap on groups that {@code total} gives away, narrowed likewise. */
    GROUP_SEARCH,
    /** Issues from the search index, by {@code nextPageToken}. */
    ISSUE_TOKEN,
    /** Issues from the search index, by {@code startAt}, which cannot pass the site's result window. */
    ISSUE_OFFSET,
    /** Cloud's audit log, by {@code offset}. */
    AUDIT_OFFSET,
    /** Data Center's audit log, by {@code pageCursor}. */
    AUDIT_CURSOR,
    /** A worklog feed, by {@code since}. */
    FEED;

    /** Whether a row can slide onto a page already read. */
    public boolean shifts() {
        return this == OFFSET || this == SERVICE_DESK || this == PAGE_NUMBER || this == ISSUE_OFFSET;
    }
}
