package io.headrace.jira.search;

import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Pager;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.jql.Jql;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds issues, the same way on Cloud and Data Center. Thread-safe. */
public final class IssueSearch {
    private static final Logger LOG = LoggerFactory.getLogger(IssueSearch.class);
    private static final int WALKS = 5;
    /** How many issues are asked about, in case some are deleted or odd. */
    private static final int PROBES = 3;

    private final Jira jira;
    private final SearchApi api;

    public IssueSearch(Jira jira) {
        this.jira = jira;
        this.api = jira.site().isCloud() ? new CloudSearch(jira) : new DataCenterSearch(jira);
    }

    /** Hands over every issue that search shows for the query, some perhaps twice, or throws. */
    public void list(Jql jql, Selection selection, Consumer<List<FoundIssue>> pages) {
        Optional<Instant> next = Optional.empty();
        try {
            do {
                Optional<Instant> from = next;
                next = Pager.startingOver(WALKS, () -> walk(jql, from, selection, pages));
            } while (next.isPresent());
        } catch (BrokenReply broken) {
            throw new BrokenReply("Could not list the issues in " + WALKS + " attempts: " + broken.getMessage()
                    + ". Check Jira's health and any proxy in front of it.");
        }
    }

    /**
     * Lists to the end and returns empty. If the listing breaks off, returns the minute of creation to resume from, or
     * throws if it made no progress.
     */
    private Optional<Instant> walk(
            Jql jql, Optional<Instant> from, Selection selection, Consumer<List<FoundIssue>> pages) {
        List<Long> lastPage = new ArrayList<>();
        try {
            api.walk(from.map(jql::createdFrom).orElse(jql), selection, page -> {
                if (!page.isEmpty()) {
                    lastPage.clear();
                    lastPage.addAll(FoundIssue.ids(page.subList(0, Math.min(page.size(), PROBES))));
                }
                pages.accept(page);
            });
            return Optional.empty();
        } catch (BrokenReply broken) {
            LOG.warn("A listing of issues broke off: {}", broken.getMessage());
            return Optional.of(minuteOf(lastPage)
                    .filter(from.orElse(Instant.EPOCH)::isBefore)
                    .orElseThrow(() -> broken));
        }
    }

    private Optional<Instant> minuteOf(List<Long> ids) {
        return fetch(ids, Selection.DATES).issues().stream()
                .map(issue -> issue.created().truncatedTo(ChronoUnit.MINUTES))
                .min(Comparator.naturalOrder());
    }

    public List<FoundIssue> listAll(Jql jql, Selection selection) {
        List<FoundIssue> all = new ArrayList<>();
        list(jql, selection, all::addAll);
        return all;
    }

    /** How many issues match, unless Jira will not say. On Cloud the count lags, and need not be exact. */
    public OptionalLong count(Jql jql) {
        try {
            return OptionalLong.of(api.count(jql));
        } catch (Refusal | BrokenReply unknown) {
            return OptionalLong.empty();
        }
    }

    /** How many bare ids a listing brings for each request that it makes. */
    public int idsListedPerRequest() {
        return api.idsListedPerRequest();
    }

    /** The most issues that one request can read. */
    public int batchLimit(Selection selection) {
        return api.batchLimit(selection);
    }

    /** Reads issues by id. A batch that fails is halved until the issue at fault is alone. */
    public Fetched fetch(List<Long> ids, Selection selection) {
        List<FoundIssue> issues = new ArrayList<>();
        List<Long> failed = Halving.inBatchesOf(() -> batchLimit(selection)).read(ids, batch -> {
            try {
                SearchApi.Batch reply = api.fetch(batch, selection);
                issues.addAll(reply.issues());
                return reply.leftOut();
            } catch (Refusal refusal) {
                if (refusal.isMissingOrForbidden()) {
                    throw refusal;
                }
                return batch;
            } catch (BrokenReply broken) {
                return batch;
            }
        });
        return failed.stream().map(id -> fetchStored(id, selection)).reduce(Fetched.of(issues), Fetched::and);
    }

    /** Reads one issue from Jira's database, which unlike its search index never lags. */
    public Fetched fetchStored(long id, Selection selection) {
        return open(id, stored(id, selection).bulk());
    }

    private static JiraRequest stored(long id, Selection selection) {
        JiraRequest request = JiraRequest.get("/rest/api/2/issue/{}", id).with("fields", selection.fields());
        return selection.expand().isEmpty() ? request : request.with("expand", selection.expand());
    }

    private Fetched open(long id, JiraRequest request) {
        try {
            return Fetched.of(List.of(jira.call(request, FoundIssue::new)));
        } catch (Refusal refusal) {
            return refusal.isMissingOrForbidden() ? Fetched.NOTHING : Fetched.unreadable(id, refusal);
        } catch (BrokenReply broken) {
            return Fetched.unreadable(id, broken);
        }
    }
}
