package io.headrace.ingest.metrics;

/** What a task is mainly doing, and the number that the {@code phase} metric shows for it. */
public enum Phase {
    STARTING(0),
    LOADING(1),
    FOLLOWING(2),
    RECONCILING(3),
    IDLE(4),
    ACTING(5);

    private final int code;

    Phase(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }
}
