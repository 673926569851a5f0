package io.headrace.simulator.jira;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a perfect mirror of the site would hold: no lag, and no issue that is deleted, hidden or archived. */
public final class Truth {
    private final SiteState site;

    Truth(SiteState site) {
        this.site = site;
    }

    public List<Long> ids() {
        return ids("");
    }

    /** In ascending order. Unknown values in the query match nothing. */
    public List<Long> ids(String jql) {
        synchronized (site) {
            SearchPlan plan = JqlCompiler.compile(site, jql, true).unordered();
            return new SearchResults(site, plan, Long.MAX_VALUE, 0)
                    .page(0, Integer.MAX_VALUE).stream().sorted().toList();
        }
    }

    public List<IssueTruth> issues() {
        return issues("");
    }

    public List<IssueTruth> issues(String jql) {
        synchronized (site) {
            return ids(jql).stream().map(this::issue).toList();
        }
    }

    /** The issue, even if it is hidden or archived. */
    public IssueTruth issue(long id) {
        synchronized (site) {
            Issue issue = site.issues.current(id);
            if (issue == null) {
                throw new IllegalArgumentException("There is no issue " + id);
            }
            Catalogue catalogue = site.catalogue;
            return new IssueTruth(
                    id,
                    site.issues.key(issue),
                    catalogue.get(Kind.PROJECTS, issue.project).text("key"),
                    issue.summary,
                    issue.description,
                    catalogue.get(Kind.ISSUE_TYPES, issue.type).label(),
                    catalogue.get(Kind.STATUSES, issue.status).label(),
                    label(Kind.PRIORITIES, issue.priority),
                    label(Kind.RESOLUTIONS, issue.resolution),
                    label(Kind.SECURITY_LEVELS, issue.securityLevel),
                    issue.reporter,
                    issue.assignee,
                    Instant.ofEpochMilli(issue.created),
                    Instant.ofEpochMilli(issue.updated),
                    issue.resolved == 0 ? null : Instant.ofEpochMilli(issue.resolved),
                    issue.labels,
                    items(Kind.COMPONENTS, issue.components),
                    items(Kind.VERSIONS, issue.fixVersions),
                    items(Kind.VERSIONS, issue.affectedVersions),
                    items(Kind.SPRINTS, issue.sprints),
                    site.issues.readable(issue.parent, false) == null ? 0 : issue.parent,
                    site.visibleSubtasks(issue),
                    issue.visibleComments(),
                    given(Feature.TIME_TRACKING, issue.visibleWorklogs()),
                    issue.histories,
                    given(Feature.LINKING, site.visibleLinks(issue)),
                    issue.attachments,
                    given(Feature.VOTING, catalogue.existing(Kind.USERS, issue.voters)),
                    given(Feature.WATCHING, catalogue.existing(Kind.USERS, issue.watchers)),
                    issue.transitions());
        }
    }

    /** The HTML that the site renders for wiki markup. */
    public String html(String markup) {
        return Html.render(site, markup);
    }

    private @Nullable String label(Kind kind, long id) {
        return id == 0 ? null : site.catalogue.get(kind, id).label();
    }

    private List<Item> items(Kind kind, List<Long> ids) {
        return site.catalogue.existing(kind, ids).stream()
                .map(id -> site.catalogue.get(kind, id))
                .toList();
    }

    private <T> List<T> given(Feature feature, List<T> rows) {
        return site.behaviour.has(feature) ? rows : List.of();
    }
}
