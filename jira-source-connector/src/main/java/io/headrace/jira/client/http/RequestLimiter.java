package io.headrace.jira.client.http;

import io.headrace.ingest.parallel.Cancellation;
import io.headrace.jira.client.Timing;
import java.time.Duration;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import okhttp3.Response;

/**
 * Decides when a request may start. It needs a slot, which is the right to have one request in flight, and it waits for
 * any pause to end, for the configured rate and for the site's.
 */
final class RequestLimiter {
    private final Timing timing;
    private final long spacing;
    private final LearnedRate learned;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Queue<Ticket> waiting =
            new PriorityQueue<>(Comparator.comparing(Ticket::priority).thenComparingLong(Ticket::number));

    private int freeSlots;
    private long tickets;
    private long nextStart;

    private long askedUntil;
    private long askedInAll;

    private record Ticket(Priority priority, long number) {}

    RequestLimiter(Timing timing, int slots, Duration spacing) {
        this.timing = timing;
        this.spacing = spacing.toNanos();
        freeSlots = slots;
        learned = new LearnedRate(timing.nanoTime());
        nextStart = askedUntil = timing.nanoTime();
    }

    /** Takes a slot, which the caller must {@link #leave}. */
    void enter(Priority priority) {
        for (Duration wait = tryEnter(priority); !wait.isZero(); wait = tryEnter(priority)) {
            sleep(wait);
        }
    }

    synchronized void leave() {
        freeSlots++;
        notifyAll();
    }

    /**
     * Holds back every request for as long as Jira asked.
     *
     * @return how much this adds to the pauses that Jira has asked for
     */
    synchronized Duration pause(Duration duration) {
        long now = timing.nanoTime();
        long end = now + duration.toNanos();

        long added = Math.max(0, end - later(askedUntil, now));
        askedUntil = added > 0 ? end : askedUntil;
        askedInAll += added;
        return Duration.ofNanos(added);
    }

    /** Learns the site's rate from a reply. Call it before the pause that the reply asks for. */
    synchronized void learnFrom(Response reply) {
        if (reply.code() == 429) {
            learned.refused(reply.headers(), timing.nanoTime(), isPaused());
        } else {
            learned.accepted(reply.headers());
        }
    }

    synchronized boolean isPaused() {
        return askedUntil - timing.nanoTime() > 0;
    }

    /** A clock in nanoseconds that stands still during the pauses that Jira asked for. */
    synchronized long nanosOutsideThrottling() {
        return later(askedUntil, timing.nanoTime()) - askedInAll;
    }

    void sleep(Duration duration) {
        checkOpen();
        Cancellation.during(() -> timing.sleep(duration, closed));
        checkOpen();
    }

    void checkOpen() {
        if (closed.getCount() == 0 || Thread.currentThread().isInterrupted()) {
            throw new CancellationException("The request to Jira was cancelled");
        }
    }

    synchronized void close() {
        closed.countDown();
        notifyAll();
    }

    /** Waits for its turn at a slot. Returns zero with the slot taken, or how long to sleep before trying again. */
    private synchronized Duration tryEnter(Priority priority) {
        Ticket ticket = new Ticket(priority, tickets++);
        waiting.add(ticket);
        try {
            checkOpen();
            while (freeSlots == 0 || !ticket.equals(waiting.peek())) {
                Cancellation.during(this::wait);
                checkOpen();
            }
            long now = timing.nanoTime();
            long start = priority == Priority.TOKEN ? now : later(askedUntil, later(nextStart, learned.nextStart()));
            if (start - now > 0) {
                // Normal requests wake a moment later, so that urgent ones get the free slots first.
                return Duration.ofNanos(start - now).plusMillis(priority == Priority.NORMAL ? 1 : 0);
            }
            freeSlots--;
            learned.started(now);
            nextStart = later(nextStart, now) + spacing;
            return Duration.ZERO;
        } finally {
            waiting.remove(ticket);
            notifyAll();
        }
    }

    private static long later(long one, long other) {
        return one - other > 0 ? one : other;
    }
}
