package io.headrace.simulator.jira;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** Gives a generated issue its text and children. */
final class WorkloadDetails {
    private static final String PROSE = "The export stops when the queue is full, and the *retry* does not resume it. "
            + "Steps: open the report, choose \"all rows\", wait. Größe und 大小 are shown wrongly in the header.\n";
    private static final List<Integer> WORKLOG_COUNTS = List.of(0, 0, 1, 2, 2, 3, 4);

    private final Workload workload;
    private final People people;
    private final String description;

    WorkloadDetails(Workload workload, People people, int textBytes) {
        this.workload = workload;
        this.people = people;
        this.description = PROSE.repeat(Math.max(1, textBytes / PROSE.length()));
    }

    static String summary(int index) {
        return "Generated issue " + index;
    }

    Issue complete(int index) {
        Issue issue = workload.outline(index);
        issue.summary = summary(index);
        issue.description = index % 10 == 9 ? null : description + people.aside(issue.reporter);
        issue.environment = index % 10 == 4 ? "Linux, *staging*" + people.aside(issue.reporter) : null;
        issue.due = index % 5 == 1 ? LocalDate.ofEpochDay(issue.created / 86_400_000 + 14) : null;
        issue.voters = index % 25 == 1 ? List.of(2L, 3L) : List.of();
        issue.watchers = index % 4 == 1 ? List.of(0L, issue.reporter) : List.of();
        issue.comments = comments(issue, index);
        issue.worklogs = worklogs(issue, index);
        issue.histories = histories(issue, index);
        if (index % 10 == 3 && index + 1 < workload.size) {
            issue.links = List.of(
                    new Link(workload.childId(index, 0), StandardCatalogue.FIRST, true, workload.id(index + 1)));
        } else if (index % 10 == 4) {
            issue.links = List.of(
                    new Link(workload.childId(index - 1, 0), StandardCatalogue.FIRST, false, workload.id(index - 1)));
        }
        if (index % 10 == 2) {
            issue.attachments = List.of(new Attachment(
                    workload.childId(index, 0),
                    issue.reporter,
                    "trace-" + index + ".bin",
                    100L + workload.pick(index, 20, 4000),
                    Instant.ofEpochMilli(issue.created)));
        }
        return issue;
    }

    private List<Comment> comments(Issue issue, int index) {
        int count = index % 50 == 11 ? 21 + workload.pick(index, 21, 40) : workload.pick(index, 21, 7);
        List<Comment> comments = new ArrayList<>(count);
        for (int n = 0; n < count; n++) {
            Instant at = moment(issue, n, count);
            String body = "Comment " + n + ": seen again on the _nightly_ run, logs to follow."
                    + people.aside(author(index, n + 1));
            comments.add(new Comment(
                    workload.childId(index, n),
                    author(index, n),
                    body,
                    at,
                    at,
                    index % 40 == 15 && n == 0 ? "role:Developers" : null,
                    index % 40 == 16 && n == 0));
        }
        return comments;
    }

    private List<Worklog> worklogs(Issue issue, int index) {
        int count = index % 100 == 17
                ? 21 + workload.pick(index, 22, 20)
                : WORKLOG_COUNTS.get(workload.pick(index, 22, WORKLOG_COUNTS.size()));
        List<Worklog> worklogs = new ArrayList<>(count);
        for (int n = 0; n < count; n++) {
            Instant at = moment(issue, n, count);
            worklogs.add(new Worklog(
                    workload.childId(index, n),
                    author(index, n),
                    "Work " + n + people.aside(issue.reporter),
                    900L * (1 + workload.pick(index, 200L + n, 16)),
                    at,
                    at,
                    index % 40 == 15 && n == 0 ? "group:jira-users" : null));
        }
        return worklogs;
    }

    /** Edits that end in the issue's present values, then the transitions that lead to its status. */
    private List<History> histories(Issue issue, int index) {
        int transitions = StandardCatalogue.WORKFLOW.indexOf(issue.status);
        int count = index % 20 == 13
                ? 41 + workload.pick(index, 23, 60)
                : Math.max(transitions, 2 + workload.pick(index, 23, 9));
        int edits = count - transitions;
        List<History> histories = new ArrayList<>(count);
        for (int n = 0; n < count; n++) {
            List<History.Change> changes = n < edits ? List.of(edit(issue, edits - n)) : transition(n - edits);
            histories.add(new History(
                    workload.childId(index, n),
                    n == 0 && index % 30 == 5 ? People.NOBODY : author(index, n),
                    moment(issue, n, count),
                    changes));
        }
        return histories;
    }

    private History.Change edit(Issue issue, int fromLast) {
        if (fromLast == 1 && issue.assignee != People.NOBODY) {
            return new History.Change(
                    "assignee",
                    "assignee",
                    people.id(issue.reporter),
                    people.displayName(issue.reporter),
                    people.id(issue.assignee),
                    people.displayName(issue.assignee));
        }
        int last = issue.assignee == People.NOBODY ? 1 : 2;
        return new History.Change(
                "summary",
                "summary",
                null,
                "Draft " + fromLast + people.aside(issue.reporter),
                null,
                fromLast == last ? issue.summary : "Draft " + (fromLast - 1) + people.aside(issue.reporter));
    }

    private static List<History.Change> transition(int step) {
        List<String> names = List.of("To Do", "In Progress", "In Review", "Done");
        History.Change status = new History.Change(
                "status",
                "status",
                StandardCatalogue.WORKFLOW.get(step).toString(),
                names.get(step),
                StandardCatalogue.WORKFLOW.get(step + 1).toString(),
                names.get(step + 1));
        return step < 2
                ? List.of(status)
                : List.of(new History.Change("resolution", "resolution", null, null, "10000", "Done"), status);
    }

    private long author(int index, int position) {
        return workload.pick(index, 100L + position, StandardCatalogue.USERS);
    }

    private static Instant moment(Issue issue, int position, int count) {
        return Instant.ofEpochMilli(issue.created + (issue.updated - issue.created) * (position + 1) / count);
    }
}
