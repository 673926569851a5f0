package io.headrace.jira.jql;

import io.headrace.ingest.Parameters;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The filter as one site understands it, without the bounds on {@code updated}. Its query never changes. */
public final class IssueFilter {
    private final Jira jira;
    private final FilterSettings settings;
    private final List<Part> parts;
    private final RefusalLog log;

    /** One setting's part of the query, with the values or the text that the setting resolved to. */
    private record Part(String key, Jql jql, List<String> values) {}

    private IssueFilter(Jira jira, FilterSettings settings, List<Part> parts, RefusalLog log) {
        this.jira = jira;
        this.settings = settings;
        this.parts = parts;
        this.log = log;
    }

    /** Looks up and checks every value. A mistake in one is an {@link InvalidSetting}. */
    public static IssueFilter resolve(Jira jira, FilterSettings settings, Parameters parameters) {
        return resolve(jira, settings, parameters, steps -> steps.forEach(Runnable::run));
    }

    /**
     * Resolves with one step for each setting, so that a caller can run them at once and hear of every mistake. A
     * setting whose step fails is left out of the filter.
     */
    public static IssueFilter resolve(
            Jira jira, FilterSettings settings, Parameters parameters, Consumer<List<Runnable>> runner) {
        Set<Part> parts = new ConcurrentSkipListSet<>(Comparator.comparing(Part::key));
        runner.accept(lookups(jira, settings, parameters).stream()
                .<Runnable>map(lookup -> () -> parts.add(lookup.get()))
                .toList());
        return new IssueFilter(jira, settings, List.copyOf(parts), new RefusalLog());
    }

    /**
     * Resolves a filter that has worked before, and that Jira may not accept just now. A project that is out of sight
     * counts if it is given by its key.
     */
    static IssueFilter resolveUnchecked(Jira jira, FilterSettings settings, Parameters parameters) {
        List<Part> parts = new ArrayList<>();
        settings.jql.ifPresent(text -> parts.add(written(text, parameters)));
        settings.filterId.ifPresent(id -> parts.add(saved(jira, id)));
        settings.lists.forEach((criterion, typed) -> parts.add(listed(
                criterion,
                typed,
                criterion == Criterion.PROJECTS ? new Projects(jira)::keyEvenIfHidden : resolver(jira, criterion))));
        parts.sort(Comparator.comparing(Part::key));
        return new IssueFilter(jira, settings, List.copyOf(parts), new RefusalLog());
    }

    /** Whether every issue of a project matches, so that no edit can take one out of the filter. */
    public boolean takesAllOf(String projectKey) {
        return parts.stream()
                .allMatch(part -> part.jql().equals(Jql.all())
                        || (part.key().equals(Criterion.PROJECTS.key)
                                && part.values().contains(projectKey)));
    }

    /** The filter without the listed values that Jira refuses now. Empty if that leaves nothing, or changes nothing. */
    public Optional<IssueFilter> acceptedPart() {
        List<Part> accepted = new ArrayList<>();
        for (Criterion criterion : settings.lists.keySet()) {
            List<String> values = valuesOf(criterion.key).orElse(List.of());
            List<String> known = JqlCheck.accepted(jira, criterion.field, values);
            if (known.isEmpty()) {
                return Optional.empty();
            }
            accepted.add(listed(criterion, known, UnaryOperator.identity()));
        }
        return parts.containsAll(accepted)
                ? Optional.empty()
                : Optional.of(new IssueFilter(jira, settings, accepted, log));
    }

    /** As {@link #verify}, for a running task, which waits a refusal out. */
    public void requireStillValid() {
        try {
            verify();
        } catch (InvalidSetting refused) {
            throw new FilterRefused(refused);
        }
    }

    public Jql jql() {
        return parts.stream().map(Part::jql).reduce(Jql.all(), Jql::and);
    }

    /** Changes when a person changes the filter, and not with the values of its parameters. */
    public String definition() {
        return settings.jql.orElseGet(() -> jql().toString());
    }

    /** The same filter with a run's parameter values. Jira is asked to check it only if that gives another query. */
    public IssueFilter with(Parameters parameters) {
        return settings.jql
                .map(text -> written(text, parameters))
                .filter(part -> !parts.contains(part))
                .map(this::replacedBy)
                .orElse(this);
    }

    /** The query with other values for its parameters, which Jira has not checked. */
    Jql written(Parameters parameters) {
        return settings.jql
                .map(text -> Jql.all().and(written(text, parameters).jql()))
                .orElseGet(this::jql);
    }

    /** Reads a saved filter again, since it can be edited. Any other filter is returned without a request. */
    public IssueFilter reread() {
        return settings.filterId
                .map(id -> saved(jira, id))
                .filter(part -> !parts.contains(part))
                .map(this::replacedBy)
                .orElse(this);
    }

    /**
     * Has Jira check the filter again, since Cloud just finds nothing once a status or project in it is renamed. A
     * refusal is thrown every time, and logged when its reason is new.
     */
    public void verify() {
        parts.forEach(this::recheck);
    }

    /** Logs that Jira refused to say which of some issues match this filter, unless the reason is the last one logged. */
    public void reportRefusal(Refusal refusal) {
        log.refused("which issues still match the filter", refusal);
    }

    /** The only projects whose issues can match, if they were listed. */
    public Optional<Set<String>> projectKeys() {
        return valuesOf(Criterion.PROJECTS.key).map(Set::copyOf);
    }

    /** The projects whose issues may match: those listed, or else all that the account sees now. */
    public Set<String> possibleProjectKeys() {
        return projectKeys().orElseGet(() -> Set.copyOf(new Projects(jira).keys()));
    }

    /**
     * Whether the account can browse a project now, by one request. A former key counts. An archived project is not
     * visible, since search leaves out its issues.
     */
    public boolean isProjectVisible(String key) {
        return Projects.isVisible(jira, key);
    }

    /** Whether an issue can leave the filter just because time passes or a parameter changes. */
    public boolean isRelative() {
        return settings.isRelative()
                || valuesOf(FilterSettings.FILTER_ID)
                        .filter(text -> JqlText.parse(text.get(0)).isRelative())
                        .isPresent();
    }

    /** JQL and a saved filter are never combined with another part. */
    private IssueFilter replacedBy(Part part) {
        recheck(part);
        return new IssueFilter(jira, settings, List.of(part), log);
    }

    private void recheck(Part part) {
        try {
            checked(jira, part);
            log.accepted(part.key());
        } catch (InvalidSetting | Refusal refusal) {
            log.refused(part.key(), refusal);
            throw refusal;
        }
    }

    private Optional<List<String>> valuesOf(String key) {
        return parts.stream()
                .filter(part -> part.key().equals(key))
                .map(Part::values)
                .findFirst();
    }

    private static List<Supplier<Part>> lookups(Jira jira, FilterSettings settings, Parameters parameters) {
        List<Supplier<Part>> lookups = new ArrayList<>();
        settings.jql.ifPresent(text -> lookups.add(() -> checked(jira, written(text, parameters))));
        settings.filterId.ifPresent(id -> lookups.add(() -> checked(jira, saved(jira, id))));
        settings.lists.forEach((criterion, typed) ->
                lookups.add(() -> checked(jira, listed(criterion, typed, resolver(jira, criterion)))));
        return lookups;
    }

    private static Part checked(Jira jira, Part part) {
        JqlCheck.require(jira, part.key(), part.jql());
        return part;
    }

    private static Part written(String text, Parameters parameters) {
        return ofText(FilterSettings.JQL, () -> parameters.substitute(text, JqlDialect.INSTANCE));
    }

    private static Part saved(Jira jira, long id) {
        try {
            String text = jira.call(
                    JiraRequest.get("/rest/api/2/filter/{}", id), filter -> BrokenReply.requireText(filter, "/jql"));
            return ofText(FilterSettings.FILTER_ID, () -> text);
        } catch (Refusal refusal) {
            throw new InvalidSetting(
                    FilterSettings.FILTER_ID,
                    "There is no saved filter " + id + ", or it is not shared with the account (HTTP "
                            + refusal.status() + ").");
        }
    }

    private static Part ofText(String key, Supplier<String> query) {
        try {
            String text = query.get();
            return new Part(key, Jql.of(text), List.of(text));
        } catch (IllegalArgumentException e) {
            throw new InvalidSetting(key, String.valueOf(e.getMessage()));
        }
    }

    /** Sorted, so that listing the same values in another order is the same filter. */
    private static Part listed(Criterion criterion, List<String> typed, UnaryOperator<String> resolver) {
        List<String> values = typed.stream().map(resolver).distinct().sorted().toList();
        return new Part(criterion.key, Jql.in(criterion.field, values), values);
    }

    private static UnaryOperator<String> resolver(Jira jira, Criterion criterion) {
        if (criterion == Criterion.PROJECTS) {
            return new Projects(jira)::keyOf;
        }
        boolean people = criterion == Criterion.REPORTERS || criterion == Criterion.ASSIGNEES;
        return people && jira.site().isCloud()
                ? typed -> CloudAccounts.idOf(jira, criterion.key, typed)
                : UnaryOperator.identity();
    }
}
