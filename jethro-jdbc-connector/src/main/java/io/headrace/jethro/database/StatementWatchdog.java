package io.headrace.jethro.database;

import io.headrace.jethro.sql.SqlDialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Cancels a statement whose thread is interrupted, or whose database stays silent too long. Interrupts do not wake a
 * socket read, and Jethro's driver ignores {@code setQueryTimeout}. Time spent waiting for Kafka does not count.
 */
final class StatementWatchdog implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StatementWatchdog.class);
    private static final Duration TICK = Duration.ofMillis(100);
    private static final int CANCELS_BEFORE_ABORT = 20;

    private final Thread reader = Thread.currentThread();
    private final CountDownLatch closed = new CountDownLatch(1);

    /**
     * Counts entries into the driver and exits from it, so it is odd during a call. Reading a clock for each row would
     * cost more.
     */
    private final AtomicLong driverCalls = new AtomicLong();

    private final ConnectionSettings settings;
    private final Connection connection;
    private final Statement statement;
    private volatile boolean fired;
    private boolean interruptedReader;
    private volatile boolean stopping;

    StatementWatchdog(ConnectionSettings settings, Connection connection, Statement statement, Threads threads) {
        this.settings = settings;
        this.connection = connection;
        this.statement = statement;
        threads.executor().execute(() -> watch(threads.runningClock()));
    }

    void enterDriver() {
        driverCalls.setRelease(driverCalls.getPlain() + 1);
    }

    /** A statement that returned has run even if it was cancelled meanwhile, and has a result to close. */
    void leaveExecute() {
        driverCalls.setRelease(driverCalls.getPlain() + 1);
    }

    /** Throws once the statement was cancelled, because a driver may report that as the end of its rows. */
    void leaveDriver() throws SQLException {
        leaveExecute();
        if (fired) {
            throw new SQLException("The statement was cancelled.");
        }
    }

    boolean fired() {
        return fired;
    }

    /** Called by the reader. It takes back the watchdog's own interrupt, and restores one that a driver swallowed. */
    @Override
    public synchronized void close() {
        closed.countDown();
        if (stopping) {
            reader.interrupt();
        } else if (interruptedReader) {
            interruptedReader = false;
            Thread.interrupted();
        }
    }

    /** Jethro's driver can lose the message that wakes a cancelled reader. Embedded databases do not survive interrupts. */
    private synchronized void wakeReader() {
        if (closed.getCount() > 0 && settings.url().dialect() == SqlDialect.JETHRO) {
            interruptedReader = true;
            reader.interrupt();
        }
    }

    /** An interrupt means that the task is stopping. The watch goes on, because the reader needs it to get out. */
    private void watch(InstantSource clock) {
        long seen = 0;
        Instant since = clock.instant();
        int cancels = 0;

        while (true) {
            try {
                if (closed.await(TICK.toMillis(), TimeUnit.MILLISECONDS)) {
                    return;
                }
            } catch (InterruptedException e) {
                stopping = true;
            }
            long calls = driverCalls.get();
            if (calls != seen || calls % 2 == 0) {
                seen = calls;
                since = clock.instant();
            } else if (stopping || reader.isInterrupted() || isOverdue(Duration.between(since, clock.instant()))) {
                stopping = stopping || (!fired && reader.isInterrupted());
                fired = true;
                cancel(++cancels > CANCELS_BEFORE_ABORT);
                wakeReader();
            }
        }
    }

    private boolean isOverdue(Duration silence) {
        return !settings.queryTimeout().isZero() && silence.compareTo(settings.queryTimeout()) >= 0;
    }

    private void cancel(boolean abort) {
        try {
            if (abort) {
                connection.abort(Runnable::run);
            } else if (settings.url().dialect() == SqlDialect.POSTGRESQL) {
                // Statement.cancel does nothing there while later rows of a cursor are being fetched.
                Connection own = connection.unwrap(Connection.class);
                own.getClass().getMethod("cancelQuery").invoke(own);
            } else {
                statement.cancel();
            }
        } catch (SQLException | ReflectiveOperationException | RuntimeException e) {
            LOG.warn("Could not cancel a statement: {}", settings.redact(DatabaseException.describe(e)));
        }
    }
}
