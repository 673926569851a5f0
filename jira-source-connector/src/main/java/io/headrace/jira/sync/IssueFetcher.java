package io.headrace.jira.sync;

import io.headrace.ingest.parallel.Batches;
import io.headrace.ingest.parallel.Workers;
import io.headrace.jira.client.Jira;
import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.Family;
import io.headrace.jira.issue.FieldCatalog;
import io.headrace.jira.lookup.IssueIds;
import io.headrace.jira.search.BatchSize;
import io.headrace.jira.search.Fetched;
import io.headrace.jira.search.FoundIssue;
import io.headrace.jira.search.IssueSearch;
import io.headrace.jira.search.Overflow;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** Knows what to request of an issue and how many at once, and renders it. Thread-safe. */
public final class IssueFetcher {
    private final Jira jira;
    private final Families families;
    private final Fields fields;
    private final IssueIds epicIds;
    private final int mostPerRequest;
    private final BatchSize batchSize = new BatchSize();

    public IssueFetcher(Jira jira, Families families, SyncSettings settings, InstantSource clock) {
        this.jira = jira;
        this.families = families;
        this.epicIds = new IssueIds(jira, clock);
        this.fields = new Fields(jira, families, settings.pollInterval(), clock);
        this.mostPerRequest = settings.mostIssuesPerRequest();
    }

    Fields fields() {
        return fields;
    }

    int batchSize(IssueSearch search) {
        return batchSize.upTo(Math.min(mostPerRequest, search.batchLimit(fields.selection())));
    }

    void learnFrom(Fetched fetched) {
        batchSize.learnFrom(fetched.issues());
    }

    /**
     * Renders issues that have already been fetched whole. Those with an unknown epic go last, and share one lookup.
     *
     * @param processor runs the rest, on the calling thread
     */
    List<RenderedIssue> render(Stream<FoundIssue> issues, Executor processor) {
        var catalogs = fields.covering();
        List<RenderedIssue> rendered = new ArrayList<>();
        Map<FoundIssue, String> waiting = new LinkedHashMap<>();
        processor.execute(() -> issues.forEachOrdered(issue -> {
            FieldCatalog catalog = catalogs.apply(issue);
            Families.keyIfEpic(issue.json()).ifPresent(key -> epicIds.note(key, issue.id()));
            Optional<String> epic = families.epicToLookUp(issue.json(), catalog);
            if (epic.isPresent() && !epicIds.knows(epic.get())) {
                waiting.put(issue, epic.get());
            } else {
                rendered.add(render(
                        issue, catalog, epic.map(Set::of).map(epicIds::of).orElse(Map.of())));
            }
        }));
        Map<String, Long> found = epicIds.of(Set.copyOf(waiting.values()));
        waiting.keySet().forEach(issue -> rendered.add(render(issue, catalogs.apply(issue), found)));
        return rendered;
    }

    private RenderedIssue render(FoundIssue issue, FieldCatalog catalog, Map<String, Long> epics) {
        Family family = families.render(issue.json(), catalog, epics);
        issue.discard();
        return RenderedIssue.of(family, issue.gaps(), catalog);
    }

    /** Reads what can be had of some issues, on the calling thread. A list that fails costs only its own rows. */
    public Stream<Family> read(List<Long> ids) {
        IssueSearch search = new IssueSearch(jira);
        return Batches.of(ids, ids.isEmpty() ? 1 : batchSize(search)).stream().flatMap(batch -> {
            Overflow overflow = new Overflow(jira, new Workers(Runnable::run, 1), fields.needs());
            List<FoundIssue> issues = search.fetch(batch, fields.selection()).issues();
            overflow.completeLists(issues);
            overflow.completeHistories(
                    issues.stream().filter(overflow::lacksHistory).toList());
            return render(issues.stream(), Runnable::run).stream().map(RenderedIssue::family);
        });
    }
}
