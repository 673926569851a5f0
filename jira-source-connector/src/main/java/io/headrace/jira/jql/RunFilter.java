package io.headrace.jira.jql;

import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionRequest;
import io.headrace.ingest.Parameters;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.jira.client.Jira;
import java.time.Instant;
import java.util.function.Supplier;

/**
 * The filter as each poll, reconciliation and round uses it. Its parameters are filled anew for every run, so
 * {@code ${day}} follows the clock. Thread-safe.
 */
public final class RunFilter {
    private final Jira jira;
    private final Parameters defaults;
    private final boolean passedAtStart;
    private volatile IssueFilter latest;

    /** For the first start, at which a filter that Jira refuses is a mistake. */
    public RunFilter(Jira jira, FilterSettings settings, Parameters defaults) {
        this(jira, settings, defaults, true);
    }

    private RunFilter(Jira jira, FilterSettings settings, Parameters defaults, boolean check) {
        this.jira = jira;
        this.defaults = defaults;
        this.passedAtStart = check;
        this.latest = check
                ? IssueFilter.resolve(jira, settings, parametersNow())
                : IssueFilter.resolveUnchecked(jira, settings, parametersNow());
    }

    /** For a later start. Throws {@link FilterRefused} only if the query cannot even be put together now. */
    public static RunFilter resuming(Jira jira, FilterSettings settings, Parameters defaults) {
        try {
            return new RunFilter(jira, settings, defaults);
        } catch (InvalidSetting refused) {
            try {
                return new RunFilter(jira, settings, defaults, false);
            } catch (InvalidSetting unknown) {
                throw new FilterRefused(unknown);
            }
        }
    }

    public boolean passedAtStart() {
        return passedAtStart;
    }

    /** As the last run used it. */
    public IssueFilter latest() {
        return latest;
    }

    /** For a run that no schedule or trigger asked for. */
    public IssueFilter now() {
        return updated(() -> latest.with(parametersNow()));
    }

    /** Reads a saved filter again, since it can be edited. */
    public IssueFilter reread() {
        return updated(() -> now().reread());
    }

    /** As {@link #reread}, but throws {@link FilterRefused} unless Jira accepts all of the filter now. */
    public IssueFilter checked() {
        try {
            latest = latest.with(parametersNow()).reread();
        } catch (InvalidSetting refused) {
            throw new FilterRefused(refused);
        }
        IssueFilter filter = latest;
        filter.requireStillValid();
        return filter;
    }

    /** While Jira refuses the new query, the last one stands, and {@link #checked} says why. */
    private IssueFilter updated(Supplier<IssueFilter> next) {
        try {
            IssueFilter filter = next.get();
            latest = filter;
            return filter;
        } catch (InvalidSetting refused) {
            return latest;
        }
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
