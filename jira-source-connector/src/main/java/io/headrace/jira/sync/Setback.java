package io.headrace.jira.sync;

import static java.util.Objects.requireNonNull;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.StatusEvent;
import io.headrace.ingest.parallel.Cancellation;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.jql.FilterRefused;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a job's turns, and reports one that Jira does not let finish, so that the task lives to try again. */
public final class Setback {
    private static final Logger LOG = LoggerFactory.getLogger(Setback.class);
    private static final Duration RETRY_INTERVAL = Duration.ofSeconds(30);
    private static final Duration LONGEST_REST = Duration.ofMinutes(15);
    private static final int FAILING_PER_REST = 4;

    private final JobContext context;
    private final String job;
    private @Nullable String problem;
    private Instant since = Instant.MIN;
    private Instant restUntil = Instant.MIN;

    public Setback(JobContext context, String job) {
        this.context = context;
        this.job = job;
    }

    /** Repeats the turn until it finishes. */
    public <T> T outlast(Supplier<T> turn) throws InterruptedException {
        AtomicReference<T> result = new AtomicReference<>();
        while (!attempt(() -> result.set(turn.get()))) {
            context.pause(RETRY_INTERVAL);
        }
        return requireNonNull(result.get());
    }

    /** For costly turns: the longer they have been failing, the more of them are skipped. */
    void attemptIfRested(Runnable turn) {
        if (!context.steadyClock().instant().isBefore(restUntil)) {
            attempt(turn);
        }
    }

    /** Tells whether the turn finished. */
    boolean attempt(Runnable turn) {
        try {
            turn.run();
        } catch (BrokenReply | Refusal | FilterRefused failure) {
            note(String.valueOf(failure.getMessage()));
            return false;
        }
        if (problem != null) {
            problem = null;
            LOG.info("The {} works again", job);
            report("sync-resumed", Map.of());
        }
        return true;
    }

    private void note(String latest) {
        Instant now = context.steadyClock().instant();
        since = problem == null ? now : since;
        restUntil = now.plus(
                Collections.min(List.of(Duration.between(since, now).dividedBy(FAILING_PER_REST), LONGEST_REST)));
        if (!latest.equals(problem)) {
            problem = latest;
            LOG.warn("The {} could not finish and will be tried again: {}", job, latest);
            report("sync-interrupted", Map.of("problem", latest));
        }
    }

    private void report(String event, Map<String, String> details) {
        Cancellation.during(() -> context.report(new StatusEvent(event, job, details)));
    }
}
