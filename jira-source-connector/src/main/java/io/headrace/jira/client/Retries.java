package io.headrace.jira.client;

import io.headrace.ingest.metrics.Metric;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.jira.metrics.JiraMetrics;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Repeats a request while its faults may pass, and says when to give up. */
final class Retries {
    private static final Logger LOG = LoggerFactory.getLogger(Retries.class);
    private static final Duration LONGEST_BACKOFF = Duration.ofSeconds(30);
    /** OAuth's points come back each hour. */
    private static final Duration LONGEST_ASKED_PAUSE = Duration.ofMinutes(65);

    private static final Duration LONGEST_THROTTLING = Duration.ofHours(3);

    private final Gate gate;
    private final Timing timing;
    private final Duration patience;
    private final Metrics metrics;

    /** With no patience, a request is tried twice without any wait. */
    Retries(Gate gate, Timing timing, Duration patience, Metrics metrics) {
        this.gate = gate;
        this.timing = timing;
        this.patience = patience;
        this.metrics = metrics;
    }

    <T> T run(Object request, Priority lane, boolean bulk, Function<Attempt, T> send) {
        Attempt attempt = new Attempt(request, lane, bulk);
        while (true) {
            try {
                return send.apply(attempt);
            } catch (BrokenReply broken) {
                attempt.recoverFrom(new Fault(Fault.Kind.BROKEN, String.valueOf(broken.getMessage())));
            } catch (Fault fault) {
                attempt.recoverFrom(fault);
            }
        }
    }

    /** The history of one request. */
    final class Attempt {
        final Priority lane;
        final boolean bulk;
        private final Object request;
        private int failures;
        private int failuresOfBatch;
        private long firstFailure;
        private long firstFailureUnexcused;

        private Attempt(Object request, Priority lane, boolean bulk) {
            this.request = request;
            this.lane = lane;
            this.bulk = bulk;
        }

        /** Called while the slot is still held, so that no waiting request slips through before the pause. */
        void holdBackOthers(Fault fault) {
            if (fault.kind.holdsBackAllRequests() && lane != Priority.TOKEN) {
                metrics.add(
                        JiraMetrics.THROTTLED_SECONDS_TOTAL,
                        gate.pause(delay(fault), fault.kind == Fault.Kind.THROTTLED));
            }
        }

        private void recoverFrom(Fault fault) {
            gate.checkOpen();
            if (fault.kind == Fault.Kind.OVERSIZED
                    || (bulk && fault.kind.maySpareSmallerBatch() && ++failuresOfBatch > 1)) {
                throw new BrokenReply(request + " failed: " + fault.getMessage());
            }
            if (failures == 0) {
                firstFailure = timing.nanoTime();
                firstFailureUnexcused = gate.unexcusedTime();
            } else {
                giveUpIfStalled(fault);
            }
            Duration delay = delay(fault);
            failures++;
            metrics.add(Metric.RETRIES_TOTAL, 1);
            LOG.warn("{} failed: {}. Trying again in {} ms", request, fault.getMessage(), delay.toMillis());
            if (!fault.kind.holdsBackAllRequests() || lane == Priority.TOKEN) {
                gate.sleep(delay);
            }
        }

        private void giveUpIfStalled(Fault fault) {
            boolean throttled = fault.kind == Fault.Kind.THROTTLED;
            if (patience.isZero()) {
                throw new Unavailable(ConnectionSettings.URL, request + " failed: " + fault.getMessage(), throttled);
            }
            long failing = timing.nanoTime() - firstFailure;
            if (throttled
                    ? failing >= LONGEST_THROTTLING.plus(patience).toNanos()
                    : gate.unexcusedTime() - firstFailureUnexcused >= patience.toNanos()) {
                throw new Unavailable(
                        ConnectionSettings.URL,
                        "%s has failed %d times in %d s, which is past %s. The last fault: %s. Restart the task once Jira answers again."
                                .formatted(
                                        request,
                                        failures + 1,
                                        Duration.ofNanos(failing).toSeconds(),
                                        ConnectionSettings.STALL_TIMEOUT,
                                        fault.getMessage()),
                        throttled);
            }
        }

        private Duration delay(Fault fault) {
            if (fault.retryAfter.isPresent() && !patience.isZero()) {
                return Collections.min(List.of(fault.retryAfter.get(), LONGEST_ASKED_PAUSE));
            }
            long first = fault.kind == Fault.Kind.THROTTLED ? 2_000 : 250;
            long doubled = Math.min(first << Math.min(failures, 10), LONGEST_BACKOFF.toMillis());
            // Seeded by the clock, so that a run with an injected one repeats exactly.
            double jitter = new SplittableRandom(timing.nanoTime()).nextDouble(0.7, 1.3);
            return Collections.min(List.of(Duration.ofMillis((long) (doubled * jitter)), patience));
        }
    }
}
