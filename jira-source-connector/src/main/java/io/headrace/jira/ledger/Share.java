package io.headrace.jira.ledger;

/**
 * One task's part of the issues: every so-manyth page of ids. An issue keeps its id when it moves, so each key has one
 * writer, and one huge project spreads over all tasks.
 */
public record Share(int index, int count) {
    public static final Share WHOLE = new Share(0, 1);
    static final int PAGE_BITS = 5;

    public static long pageOf(long id) {
        return id >> PAGE_BITS;
    }

    public boolean owns(long id) {
        return pageOf(id) % count == index;
    }

    public boolean isFirst() {
        return index == 0;
    }
}
