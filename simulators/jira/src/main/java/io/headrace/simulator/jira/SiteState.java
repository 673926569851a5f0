package io.headrace.simulator.jira;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Everything that one site consists of. Requests and edits hold its monitor, so each sees one consistent state. */
final class SiteState {
    final Deployment deployment;
    final boolean cloud;
    final Clock clock;
    final Instant started;
    final String contextPath;
    final Behaviour behaviour;
    final Catalogue catalogue;
    final People people;
    final Workload workload;
    final IssueStore issues;
    final Faults faults;
    final Media media = new Media(this);
    final Slas slas = new Slas(this);
    final Counters counters = new Counters();
    final Map<Long, Instant> deletedWorklogs = new LinkedHashMap<>();
    final SearchCache searches = new SearchCache();
    final SplittableRandom random;

    /** Recorded responses that stand in for the site's own, by endpoint. */
    final Map<String, JsonNode> recordings = new HashMap<>();

    volatile ZoneId profileZone = ZoneId.of("America/New_York");
    volatile String baseUrl;

    SiteState(JiraSimulator.Builder options) {
        deployment = options.deployment;
        cloud = deployment == Deployment.CLOUD;
        clock = options.clock;
        started = clock.instant();
        contextPath = options.contextPath;
        baseUrl = "https://jira.invalid" + contextPath;
        behaviour = new Behaviour(deployment);
        catalogue = StandardCatalogue.create(options.customFields);
        people = new People(deployment, catalogue, options.markedPeople);
        workload = new Workload(
                Math.max(options.issues, options.tiedIssues),
                options.seed,
                options.idStep,
                options.tiedIssues,
                started);
        issues = new IssueStore(workload, new WorkloadDetails(workload, people, options.textBytes), catalogue);
        faults = new Faults(options.seed);
        random = new SplittableRandom(~options.seed);
    }

    boolean has(Quirk quirk) {
        return behaviour.has(quirk);
    }

    int limit(Limit limit) {
        return behaviour.limit(limit);
    }

    /** The milliseconds within which search cannot tell times apart. */
    long indexPrecision() {
        return !cloud && has(Quirk.INDEX_KEEPS_WHOLE_SECONDS) ? 1000 : 1;
    }

    /** The time with which an edit is stamped. */
    Instant stamp() {
        return clock.instant().truncatedTo(has(Quirk.WHOLE_SECOND_TIMESTAMPS) ? ChronoUnit.SECONDS : ChronoUnit.MILLIS);
    }

    /** The epic that the issue belongs to directly, if the account can see one. */
    @Nullable
    Issue epicOf(Issue issue) {
        Issue parent = issue.parent == 0 ? null : issues.readable(issue.parent, false);
        return parent != null && parent.type == StandardCatalogue.EPIC ? parent : null;
    }

    List<Link> visibleLinks(Issue issue) {
        return Issue.without(
                issue.links,
                link -> issues.readable(link.otherIssueId(), false) == null
                        || !catalogue.has(Kind.LINK_TYPES, link.typeId()));
    }

    List<Long> visibleSubtasks(Issue issue) {
        return Issue.without(issue.subtasks, id -> issues.readable(id, false) == null);
    }
}
