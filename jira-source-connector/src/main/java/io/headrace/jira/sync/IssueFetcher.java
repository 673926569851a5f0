package io.headrace.jira.sync;

import io.headrace.ingest.parallel.Batches;
import io.headrace.ingest.parallel.Workers;
import io.headrace.jira.client.Jira;
import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.Family;
import io.headrace.jira.search.Fetched;
import io.headrace.jira.search.FoundIssue;
import io.headrace.jira.search.Histories;
import io.headrace.jira.search.IssueSearch;
import io.headrace.jira.search.Overflow;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Knows what to request of an issue and how many at once, and renders it. Thread-safe. */
public final class IssueFetcher {
    private final Jira jira;
    private final Families families;
    private final Fields fields;
    private final int mostPerRequest;
    private final BatchSize batchSize = new BatchSize();

    public IssueFetcher(Jira jira, Families families, SyncSettings settings, InstantSource clock) {
        this.jira = jira;
        this.families = families;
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

    /** Gives a function that renders issues which have already been fetched whole. */
    Function<FoundIssue, Family> renderer() {
        var catalogs = fields.covering();
        return issue -> {
            Family family = families.render(issue.json(), catalogs.apply(issue));
            issue.discard();
            return family;
        };
    }

    /** Reads some issues on the calling thread, leaving out those that Jira lacks or fails to serve. */
    public Stream<Family> read(List<Long> ids) {
        IssueSearch search = new IssueSearch(jira);
        return Batches.of(ids, ids.isEmpty() ? 1 : batchSize(search)).stream().flatMap(batch -> {
            Overflow overflow = new Overflow(jira, new Workers(Runnable::run, 1), fields.needs());
            List<FoundIssue> issues = overflow.completeLists(
                            search.fetch(batch, fields.selection()).issues())
                    .issues();
            Map<Long, String> unreadable = new Histories(jira)
                    .complete(issues.stream().filter(overflow::lacksHistory).toList());
            return Fetched.except(issues, unreadable).issues().stream().map(renderer());
        });
    }
}
