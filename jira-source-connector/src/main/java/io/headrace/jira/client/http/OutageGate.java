package io.headrace.jira.client.http;

import io.headrace.ingest.parallel.Cancellation;
import io.headrace.jira.client.Unavailable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Lets one request at a time probe Jira, and holds the others back for as long as its probes fail. */
final class OutageGate {
    private final Lock probing = new ReentrantLock();
    private final AtomicInteger outagesEnded = new AtomicInteger();
    private volatile boolean closed;
    private volatile @Nullable Unavailable gaveUp;

    boolean isClosed() {
        return closed;
    }

    void awaitOpen() {
        if (closed) {
            inTurn(() -> true);
        }
    }

    int outagesEnded() {
        return outagesEnded.get();
    }

    /** Called by the request whose turn it is. */
    void close() {
        closed = true;
    }

    void open() {
        if (closed) {
            outagesEnded.incrementAndGet();
            closed = false;
        }
    }

    /** Waits for the request that is probing, and fails with it if it gives up. */
    boolean inTurn(BooleanSupplier step) {
        Unavailable before = gaveUp;
        Cancellation.during(probing::lockInterruptibly);
        try {
            Unavailable meanwhile = gaveUp;
            if (meanwhile != null && !meanwhile.equals(before)) {
                throw meanwhile;
            }
            return step.getAsBoolean();
        } catch (Unavailable unavailable) {
            gaveUp = unavailable;
            throw unavailable;
        } finally {
            probing.unlock();
        }
    }
}
