package io.headrace.simulator.jethro;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** Trouble that awaits the next statement in which a pattern is found. A login is the statement {@code SHOW VERSION}. */
public final class Fault {
    public enum Kind {
        /** Answers "busy", which the driver retries at once. */
        BUSY,
        /** Closes the socket before any reply. */
        DROP,
        /** Resets the socket before any reply. */
        RESET,
        /** Refuses the statement without running it. */
        REJECT,
        /** Says nothing, and runs the statement only if released while the client still waits. */
        HOLD_BEFORE,
        /** Runs the statement, and falls silent after some rows until released. */
        HOLD,
        /** Runs the statement, and drops the socket after some rows. */
        CUT,
        /** Runs the statement, and reports an error after some rows. */
        FAIL
    }

    static final Fault NONE = new Fault(Kind.HOLD, "").afterRows(-1);

    final Kind kind;
    final CompletableFuture<Boolean> released = new CompletableFuture<>();
    private final Pattern statement;
    private final AtomicInteger remaining = new AtomicInteger(1);
    private volatile long rows;
    private volatile boolean reached;

    public Fault(Kind kind, String statementPattern) {
        this.kind = kind;
        this.statement = Pattern.compile(statementPattern, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }

    public Fault afterRows(long count) {
        rows = count;
        return this;
    }

    public Fault times(int count) {
        remaining.set(count);
        return this;
    }

    /** Whether a statement has met the fault. */
    public boolean reached() {
        return reached;
    }

    /** Lets held statements go on, and spares later ones. */
    public void release() {
        remaining.set(0);
        released.complete(true);
    }

    boolean claims(String sql) {
        return statement.matcher(sql).find() && remaining.getAndUpdate(left -> Math.max(0, left - 1)) > 0;
    }

    long rows() {
        return rows;
    }

    void reach() {
        reached = true;
    }
}
