package io.headrace.jira.client.http;

import static java.util.Objects.requireNonNull;

import io.headrace.ingest.connect.JobSettings;
import io.headrace.ingest.metrics.Metric;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.SignInFailure;
import io.headrace.jira.client.Timing;
import io.headrace.jira.client.Unavailable;
import io.headrace.jira.client.http.RetriableFailure.Kind;
import io.headrace.jira.metrics.JiraMetrics;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends a failed request again. A cheap probe tells the two causes apart. If it fails too, Jira is down, and every
 * request waits while one of them goes on probing. If it succeeds, the fault is this request's, which soon gives up.
 */
public final class Retries {
    private static final Logger LOG = LoggerFactory.getLogger(Retries.class);

    private final RequestLimiter limiter;
    private final Timing timing;
    private final Duration retryLimit;
    private final Metrics metrics;
    private final StallClock clock;
    private final OutageNotice notice;
    private final OutageGate gate = new OutageGate();
    private volatile boolean insideWhole;

    /** With a retry limit of zero, a request is tried twice without any wait. */
    Retries(RequestLimiter limiter, Timing timing, Duration retryLimit, Metrics metrics, Supervisor supervisor) {
        this.limiter = limiter;
        this.timing = timing;
        this.retryLimit = retryLimit;
        this.metrics = metrics;
        this.clock = new StallClock(limiter::nanosOutsideThrottling, supervisor);
        this.notice = new OutageNotice(timing, metrics, supervisor);
    }

    /** For a request that the connector cannot do without, and for which there is nothing to probe. */
    public <T> T untilAnswered(Object request, Priority priority, Function<Attempt, T> send) {
        return run(new Attempt(request, priority, false, true, null), send);
    }

    /** The probe sends a cheap request once, and throws as {@code send} does. */
    public <T> T probing(JiraRequest request, Priority priority, Consumer<Attempt> probe, Function<Attempt, T> send) {
        return run(new Attempt(request, priority, request.isBulk(), request.isEssential(), probe), send);
    }

    /** Empty if the one attempt fails in a way that may pass. */
    public <T> Optional<T> once(Object request, Priority priority, Function<Attempt, T> send) {
        Attempt attempt = new Attempt(request, priority, false, true, null);
        try {
            return Optional.of(attempt.send(send));
        } catch (RetriableFailure fault) {
            LOG.warn("{}. It will be sent again later", attempt.describe(fault));
            return Optional.empty();
        }
    }

    /** Starts the work over whenever one of its requests fails. No other request may be under way. */
    public <T> T asWhole(String name, Supplier<T> work) {
        return untilAnswered(name, Priority.TOKEN, attempt -> {
            insideWhole = true;
            try {
                return work.get();
            } finally {
                insideWhole = false;
            }
        });
    }

    boolean isDown() {
        return gate.isClosed();
    }

    StallClock clock() {
        return clock;
    }

    private <T> T run(Attempt attempt, Function<Attempt, T> send) {
        if (insideWhole) {
            return attempt.send(send);
        }
        boolean answered = true;
        try {
            while (true) {
                if (attempt.probe != null) {
                    gate.awaitOpen();
                }
                int outagesBefore = gate.outagesEnded();
                try {
                    return attempt.send(send);
                } catch (RetriableFailure fault) {
                    attempt.recoverFrom(fault, outagesBefore);
                }
            }
        } catch (Unavailable | SignInFailure | CancellationException end) {
            answered = false;
            throw end;
        } finally {
            notice.end(attempt, answered);
        }
    }

    /** One request, through all its tries. */
    public final class Attempt {
        public final Priority priority;
        final boolean bulk;
        private final Object request;
        private final boolean essential;
        private final @Nullable Consumer<Attempt> probe;
        private final Patience patience = new Patience(timing, clock, retryLimit);

        /** Removes the secrets that were last sent. */
        UnaryOperator<String> redaction = UnaryOperator.identity();

        private Attempt(
                Object request, Priority priority, boolean bulk, boolean essential, @Nullable Consumer<Attempt> probe) {
            this.request = request;
            this.priority = priority;
            this.bulk = bulk;
            this.essential = essential;
            this.probe = probe;
        }

        public void awaitRunning() {
            clock.awaitRunning();
        }

        /** Called while the slot is still held, so that no waiting request slips through before the pause. */
        void holdBackOthers(RetriableFailure fault) {
            if (holdsBackOthers(fault)) {
                metrics.add(JiraMetrics.THROTTLED_SECONDS_TOTAL, limiter.pause(patience.delay(fault)));
            }
        }

        private boolean holdsBackOthers(RetriableFailure fault) {
            return fault.kind.asksToWait() && priority != Priority.TOKEN;
        }

        private <T> T send(Function<Attempt, T> send) {
            try {
                return send.apply(this);
            } catch (BrokenReply broken) {
                throw new RetriableFailure(
                        Kind.BROKEN, redaction.apply(broken.withoutJirasWords()), Optional.empty(), broken.messages());
            }
        }

        private void recoverFrom(RetriableFailure fault, int outagesBefore) {
            limiter.checkOpen();
            if (fault.kind == Kind.OVERSIZED) {
                throw broken(fault);
            }
            patience.noteFailure();
            if (probe == null || retryLimit.isZero() || fault.kind.asksToWait() || fault.kind == Kind.STALE_TOKEN) {
                waitOut(fault);
            } else if (!gate.inTurn(() -> gate.outagesEnded() == outagesBefore && isUp(requireNonNull(probe)))) {
                patience.noteOutage();
            } else if (essential && !(bulk && fault.kind.maySpareSmallerBatch())) {
                waitOut(fault);
            } else {
                giveUpIfOdd(fault);
                backOff(fault, patience.delayWhileUp(fault));
            }
        }

        /** Returns once Jira answers the probe, and says whether it did so at once. */
        private boolean isUp(Consumer<Attempt> cheapRequest) {
            try {
                for (boolean first = true; ; first = false) {
                    try {
                        send(attempt -> {
                            cheapRequest.accept(attempt);
                            return true;
                        });
                        return first;
                    } catch (RetriableFailure fault) {
                        limiter.checkOpen();
                        gate.close();
                        if (fault.kind != Kind.THROTTLED) {
                            notice.begin(this, describe(fault));
                        }
                        waitOut(fault);
                    }
                }
            } finally {
                gate.open();
            }
        }

        private void waitOut(RetriableFailure fault) {
            if (patience.retries() > 0) {
                giveUpIfStalled(fault);
            }
            if (fault.kind == Kind.MAINTENANCE
                    || (patience.retries() > 0 && fault.kind != Kind.THROTTLED && fault.kind != Kind.STALE_TOKEN)) {
                notice.begin(this, describe(fault));
            }
            backOff(fault, patience.delay(fault));
        }

        private void backOff(RetriableFailure fault, Duration delay) {
            patience.noteRetry();
            metrics.add(Metric.RETRIES_TOTAL, 1);
            LOG.warn("{}. Trying again in {} ms", describe(fault), delay.toMillis());
            if (!holdsBackOthers(fault)) {
                limiter.sleep(delay);
            }
        }

        private void giveUpIfOdd(RetriableFailure fault) {
            patience.noteFailureWhileUp();
            if (!patience.hasFailedAgainWhileUp()) {
                return;
            }
            // An endpoint that the site lacks is answered by its web server.
            if (fault instanceof RetriableFailure.ForeignPage page && page.rejection.status == 404) {
                throw page.rejection;
            }
            if (bulk || patience.hasFailedTooOftenWhileUp()) {
                throw broken(fault);
            }
        }

        private void giveUpIfStalled(RetriableFailure fault) {
            boolean throttled = fault.kind.asksToWait();
            if (retryLimit.isZero()) {
                if (fault instanceof RetriableFailure.ForeignPage page && page.rejection.status == 404 && !essential) {
                    throw page.rejection;
                }
                throw new Unavailable(Addresses.SITE_URL, describe(fault), throttled);
            }
            Optional<Duration> failing = patience.stalledFor(throttled);
            if (failing.isPresent()) {
                throw new Unavailable(
                        Addresses.SITE_URL,
                        "%s has failed %d times in %d s, which is past %s. The last fault: %s. Restart the task once Jira answers again."
                                .formatted(
                                        request,
                                        patience.retries() + 1,
                                        failing.get().toSeconds(),
                                        JobSettings.STALL_TIMEOUT,
                                        problem(fault)),
                        throttled);
            }
        }

        private BrokenReply broken(RetriableFailure fault) {
            return new BrokenReply(
                    describe(fault), fault.messages.stream().map(redaction).toList());
        }

        private String describe(RetriableFailure fault) {
            return request + " failed: " + problem(fault);
        }

        private String problem(RetriableFailure fault) {
            return redaction.apply(String.valueOf(fault.getMessage()));
        }
    }
}
