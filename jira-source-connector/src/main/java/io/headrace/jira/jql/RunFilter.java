package io.headrace.jira.jql;

import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionRequest;
import io.headrace.ingest.Parameters;
import io.headrace.jira.client.Jira;
import java.time.Instant;

/**
 * The filter as each poll, reconciliation and round uses it. Its parameters are filled anew for every run, so
 * {@code ${day}} follows the clock. Thread-safe.
 */
public final class RunFilter {
    private final Jira jira;
    private final Parameters defaults;
    private volatile IssueFilter latest;

    public RunFilter(Jira jira, FilterSettings settings, Parameters defaults) {
        this.jira = jira;
        this.defaults = defaults;
        this.latest = IssueFilter.resolve(jira, settings, parametersNow());
    }

    /** As the last run used it. */
    public IssueFilter latest() {
        return latest;
    }

    /** For a run that no schedule or trigger asked for. */
    public IssueFilter now() {
        latest = latest.with(parametersNow());
        return latest;
    }

    /** Reads a saved filter again, since it can be edited. */
    public IssueFilter reread() {
        latest = now().reread();
        return latest;
    }

    /** For any run of a batch job, after {@link #reread}. */
    public IssueFilter of(IngestionRequest request) {
        boolean asked = request.firing() instanceof Firing.Scheduled || request.firing() instanceof Firing.Triggered;
        return asked ? latest.with(request.parameters()) : now();
    }

    /** A text that changes when a person changes the filter or {@code parameters}, and not with the time or the run. */
    public String identity() {
        return latest.written(defaults.forFiring(new Firing.Start(Instant.EPOCH)))
                .toString();
    }

    private Parameters parametersNow() {
        return defaults.forFiring(new Firing.Start(jira.now()));
    }
}
