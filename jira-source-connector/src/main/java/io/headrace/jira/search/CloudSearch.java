package io.headrace.jira.search;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Pager;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.jql.Jql;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Jira Cloud: {@code search/jql} lists by token, and {@code issue/bulkfetch} reads by id. */
final class CloudSearch implements SearchApi {
    private static final int PAGE = 5000;
    private static final int BATCH = 100;
    private static final int LARGE_BATCH = 1000;
    private static final int MOST_FIELDS_IN_LARGE_BATCH = 100;
    private static final Set<String> BARRED_FROM_LARGE_BATCH =
            Set.of("*all", "*navigable", "comment", "worklog", "attachment");
    private static final Pager PAGER = Pager.token("/issues").checking(BrokenReply::requireNoWarnings);

    private final Jira jira;
    // Atlassian does not list every field that bars a large batch, so a refusal is remembered.
    private final AtomicBoolean largeWholeBatchRefused = new AtomicBoolean();
    private final AtomicBoolean largeDateBatchRefused = new AtomicBoolean();

    CloudSearch(Jira jira) {
        this.jira = jira;
    }

    @Override
    public void walk(Jql jql, Selection selection, Consumer<List<FoundIssue>> pages) {
        JiraRequest request = JiraRequest.post("/rest/api/2/search/jql")
                .with("jql", jql.oldestFirst().render(jira.site()))
                .essential()
                .with("maxResults", PAGE)
                .with("fields", selection.fields());
        if (!selection.expand().isEmpty()) {
            request = request.with("expand", String.join(",", selection.expand()));
        }
        AtomicBoolean accepted = new AtomicBoolean();
        try {
            PAGER.forEachPage(jira, request, FoundIssue::new, page -> {
                accepted.set(true);
                pages.accept(page);
            });
        } catch (Refusal refusal) {
            // A query that served one page is sound, so it is the token that went bad.
            throw accepted.get() ? new BrokenReply(String.valueOf(refusal.getMessage())) : refusal;
        }
    }

    @Override
    public Batch fetch(List<Long> ids, Selection selection) {
        JiraRequest request = JiraRequest.post("/rest/api/2/issue/bulkfetch")
                .with("issueIdsOrKeys", ids.stream().map(String::valueOf).toList())
                .with("fields", selection.fields())
                .with("expand", selection.expand())
                .deferring(FoundIssue.LIST)
                .bulk();
        try {
            return jira.call(request, reply -> read(reply, ids));
        } catch (Refusal refusal) {
            if (refusal.status() != 400 || ids.size() <= BATCH) {
                throw refusal;
            }
            largeBatchRefused(selection).set(true);
            return new Batch(List.of(), ids);
        }
    }

    /** Those of at most 50 issues that match now, however far search lags. */
    List<FoundIssue> reconciled(Jql filter, List<Long> ids) {
        JiraRequest request = JiraRequest.post("/rest/api/2/search/jql")
                .with("jql", filter.and(Jql.idIn(ids)).oldestFirst().render(jira.site()))
                .with("maxResults", ids.size())
                .with("fields", Selection.DATES.fields())
                .with("reconcileIssues", ids);
        return PAGER.readAll(jira, request, FoundIssue::new);
    }

    @Override
    public long count(Jql jql) {
        JiraRequest request = JiraRequest.post("/rest/api/2/search/approximate-count");
        return jira.call(request.with("jql", jql.render(jira.site())).bulk(), reply -> {
            if (!reply.path("count").isNumber()) {
                throw new BrokenReply("the reply has no count");
            }
            return reply.path("count").asLong();
        });
    }

    @Override
    public int idsListedPerRequest() {
        return PAGE;
    }

    @Override
    public int batchLimit(Selection selection) {
        boolean large = selection.expand().isEmpty()
                && selection.fields().size() <= MOST_FIELDS_IN_LARGE_BATCH
                && selection.fields().stream().noneMatch(BARRED_FROM_LARGE_BATCH::contains)
                && !largeBatchRefused(selection).get();
        return large ? LARGE_BATCH : BATCH;
    }

    private AtomicBoolean largeBatchRefused(Selection selection) {
        return selection.equals(Selection.DATES) ? largeDateBatchRefused : largeWholeBatchRefused;
    }

    private static Batch read(JsonNode reply, List<Long> ids) {
        BrokenReply.requireNoWarnings(reply);
        List<FoundIssue> issues = FoundIssue.allIn(reply);
        // Errors may name an issue by key or not at all, so everything missing is asked for again.
        return reply.path("issueErrors").isEmpty() ? new Batch(issues, List.of()) : Batch.partial(issues, ids);
    }
}
