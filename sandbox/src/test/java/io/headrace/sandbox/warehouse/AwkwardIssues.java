package io.headrace.sandbox.warehouse;

import io.headrace.simulator.jira.Catalogue;
import io.headrace.simulator.jira.IssueEdit;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.Kind;
import io.headrace.simulator.jira.Site;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Consumer;

/** Issues on which the obvious query gives a wrong answer. */
final class AwkwardIssues {
    static final String STORY_POINTS = "customfield_10016";

    private static final String PROJECT = "ALPHA";

    private final Site site;
    private final Catalogue catalogue;

    /** Half an hour before a midnight, so that a wrong zone changes the day. */
    private final Instant start =
            Instant.now().truncatedTo(ChronoUnit.DAYS).minus(Duration.ofDays(60).plusMinutes(30));

    private AwkwardIssues(JiraSimulator jira) {
        site = jira.site();
        catalogue = jira.catalogue();
    }

    /** Call this before the load: the edits are dated in the past. */
    static void addTo(JiraSimulator jira) {
        AwkwardIssues issues = new AwkwardIssues(jira);
        issues.addOddHistories();
        issues.addOddStatuses();
        issues.addEpic();
    }

    private void addOddHistories() {
        addStatus("Closed", "done");
        pass(create(issue -> {}), "In Progress", "Done", "In Progress", "In Review", "Done", "Closed");
        pass(create(issue -> {}), "In Progress", "Done", "To Do");
        pass(create(issue -> {}), "Done");
        pass(create(issue -> issue.transition("Done")), "In Progress", "Done");
        create(issue -> issue.transition("Done"));
        long importedAfterItsHistory = create(issue -> issue.created(start.plus(Duration.ofDays(9))));
        pass(importedAfterItsHistory, "In Progress", "Done");
    }

    private void addOddStatuses() {
        long renamed = addStatus("Testing", "indeterminate");
        long namesake = addStatus("Queued", "new");
        long deleted = addStatus("Triage", "new");
        pass(create(issue -> {}), "Queued", "Triage", "Testing", "In Review", "Done");
        catalogue.rename(Kind.STATUSES, renamed, "Verifying");
        catalogue.rename(Kind.STATUSES, namesake, "In Review");
        catalogue.remove(Kind.STATUSES, deleted);
        pass(create(issue -> {}), "Verifying");
    }

    /** Equal estimates and equal worklogs, which a multiplying join inflates and DISTINCT deflates. */
    private void addEpic() {
        long epic = create(issue -> issue.type("Epic").field(STORY_POINTS, 100));
        long done = create(issue -> issue.parent(epic).field(STORY_POINTS, 5));
        long open = create(issue -> issue.parent(epic).field(STORY_POINTS, 5));
        pass(done, "In Progress", "Done");
        for (long parent : new long[] {epic, done, done, open}) {
            long subtask = create(issue -> issue.type("Sub-task").parent(parent).field(STORY_POINTS, 0.5));
            pass(subtask, parent == done ? "Done" : "In Progress");
            site.addWorklog(subtask, 90);
            site.addWorklog(subtask, 90);
            site.addWorklog(parent, 3600);
        }
    }

    private long addStatus(String name, String category) {
        return catalogue.add(Kind.STATUSES, name, catalogue.id(Kind.STATUS_CATEGORIES, category));
    }

    private long create(Consumer<IssueEdit> values) {
        return site.create(PROJECT, issue -> values.accept(issue.created(start)));
    }

    private void pass(long id, String... statuses) {
        for (int step = 0; step < statuses.length; step++) {
            String status = statuses[step];
            Instant at = start.plus(Duration.ofHours(121).multipliedBy(step + 1L));
            site.edit(id, issue -> issue.transition(status).updated(at));
        }
    }
}
