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

    StatementWatchdog(ConnectionSettings settings, Connection connection, Statement statement, Threads threads) {
        this.settings = settings;
        this.connection = connection;
        this.statement = statement;
        threads.executor().execute(() -> watch(threads.runningClock()));
    }

    void enterDriver() {
        driverCalls.setRelease(driverCalls.getPlain() + 1);
    }

    void leaveDriver() {
        driverCalls.setRelease(driverCalls.getPlain() + 1);
    }

    boolean fired() {
        return fired;
    }

    @Override
    public void close() {
        closed.countDown();
    }

    /** An interrupt means that the task is stopping. The watch goes on, because the reader needs it to get out. */
    private void watch(InstantSource clock) {
        long seen = 0;
        Instant since = clock.instant();
        int cancels = 0;
        boolean stopping = false;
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
                fired = true;
                cancel(++cancels > CANCELS_BEFORE_ABORT);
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
        } catch (SQLException | ReflectiveOperationException e) {
            LOG.warn("Could not cancel a statement: {}", settings.redact(DatabaseException.describe(e)));
        }
    }
}
