package io.headrace.jira.client.http;

import io.headrace.ingest.connect.JobSettings;
import io.headrace.ingest.metrics.Metric;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Unavailable;
import io.headrace.jira.metrics.JiraMetrics;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends a request again, with backoff, until it succeeds or has failed for longer than the retry limit. */
public final class Retries {
    private static final Logger LOG = LoggerFactory.getLogger(Retries.class);
    private static final Duration LONGEST_BACKOFF = Duration.ofSeconds(30);
    /** Cloud's quota for OAuth apps is renewed each hour, so no longer pause is needed. */
    private static final Duration LONGEST_ASKED_PAUSE = Duration.ofMinutes(65);

    private static final Duration LONGEST_THROTTLING = Duration.ofHours(3);

    private final RequestLimiter limiter;
    private final Timing timing;
    private final Duration retryLimit;
    private final Metrics metrics;

    /** With a retry limit of zero, a request is tried twice without any wait. */
    Retries(RequestLimiter limiter, Timing timing, Duration retryLimit, Metrics metrics) {
        this.limiter = limiter;
        this.timing = timing;
        this.retryLimit = retryLimit;
        this.metrics = metrics;
    }

    <T> T run(Object request, Priority priority, boolean bulk, Function<Attempt, T> send) {
        Attempt attempt = new Attempt(request, priority, bulk);
        while (true) {
            try {
                return send.apply(attempt);
            } catch (BrokenReply broken) {
                attempt.recoverFrom(
                        new RetriableFailure(RetriableFailure.Kind.BROKEN, String.valueOf(broken.getMessage())));
            } catch (RetriableFailure fault) {
                attempt.recoverFrom(fault);
            }
        }
    }

    /** One request, with the count and the times of its failures so far. */
    public final class Attempt {
        final Priority priority;
        final boolean bulk;
        private final Object request;
        private int failures;
        private int failuresOfBatch;
        private long firstFailure;
        private long firstFailureOutsideThrottling;

        private Attempt(Object request, Priority priority, boolean bulk) {
            this.request = request;
            this.priority = priority;
            this.bulk = bulk;
        }

        /** Called while the slot is still held, so that no waiting request slips through before the pause. */
        void holdBackOthers(RetriableFailure fault) {
            if (fault.kind.holdsBackAllRequests() && priority != Priority.TOKEN) {
                metrics.add(
                        JiraMetrics.THROTTLED_SECONDS_TOTAL,
                        limiter.pause(delay(fault), fault.kind == RetriableFailure.Kind.THROTTLED));
            }
        }

        private void recoverFrom(RetriableFailure fault) {
            limiter.checkOpen();
            if (fault.kind == RetriableFailure.Kind.OVERSIZED
                    || (bulk && fault.kind.maySpareSmallerBatch() && ++failuresOfBatch > 1)) {
                throw new BrokenReply(request + " failed: " + fault.getMessage());
            }
            if (failures == 0) {
                firstFailure = timing.nanoTime();
                firstFailureOutsideThrottling = limiter.nanosOutsideThrottling();
            } else {
                giveUpIfStalled(fault);
            }
            Duration delay = delay(fault);
            failures++;
            metrics.add(Metric.RETRIES_TOTAL, 1);
            LOG.warn("{} failed: {}. Trying again in {} ms", request, fault.getMessage(), delay.toMillis());
            if (!fault.kind.holdsBackAllRequests() || priority == Priority.TOKEN) {
                limiter.sleep(delay);
            }
        }

        private void giveUpIfStalled(RetriableFailure fault) {
            boolean throttled = fault.kind == RetriableFailure.Kind.THROTTLED;
            if (retryLimit.isZero()) {
                throw new Unavailable(Addresses.SITE_URL, request + " failed: " + fault.getMessage(), throttled);
            }
            long failing = timing.nanoTime() - firstFailure;
            if (throttled
                    ? failing >= LONGEST_THROTTLING.plus(retryLimit).toNanos()
                    : limiter.nanosOutsideThrottling() - firstFailureOutsideThrottling >= retryLimit.toNanos()) {
                throw new Unavailable(
                        Addresses.SITE_URL,
                        "%s has failed %d times in %d s, which is past %s. The last fault: %s. Restart the task once Jira answers again."
                                .formatted(
                                        request,
                                        failures + 1,
                                        Duration.ofNanos(failing).toSeconds(),
                                        JobSettings.STALL_TIMEOUT,
                                        fault.getMessage()),
                        throttled);
            }
        }

        private Duration delay(RetriableFailure fault) {
            if (fault.retryAfter.isPresent() && !retryLimit.isZero()) {
                return Collections.min(List.of(fault.retryAfter.get(), LONGEST_ASKED_PAUSE));
            }
            long first = fault.kind == RetriableFailure.Kind.THROTTLED ? 2_000 : 250;
            long doubled = Math.min(first << Math.min(failures, 10), LONGEST_BACKOFF.toMillis());
            // Seeded by the clock, so that a run with an injected one repeats exactly.
            double jitter = new SplittableRandom(timing.nanoTime()).nextDouble(0.7, 1.3);
            return Collections.min(List.of(Duration.ofMillis((long) (doubled * jitter)), retryLimit));
        }
    }
}
