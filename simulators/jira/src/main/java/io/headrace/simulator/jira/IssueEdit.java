package io.headrace.simulator.jira;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One edit of an issue. Its changes share a timestamp and one entry in the changelog. */
public final class IssueEdit {
    final Issue issue;

    private final SiteState site;
    private final Instant now;
    private final Changes changes;
    private long author = 1;
    private boolean movesUpdated = true;
    private boolean editsChildren;
    private @Nullable Instant updated;

    IssueEdit(SiteState site, Issue issue) {
        this.site = site;
        this.issue = issue;
        this.now = site.stamp();
        this.changes = new Changes(site);
    }

    /** The user who makes the edit; negative for the system. */
    public IssueEdit by(long user) {
        author = user;
        return this;
    }

    /** Leaves {@code updated} as it is, as when two edits share a timestamp. */
    public IssueEdit keepUpdated() {
        movesUpdated = false;
        return this;
    }

    public IssueEdit created(Instant at) {
        issue.created = at.toEpochMilli();
        return this;
    }

    public IssueEdit updated(Instant at) {
        updated = at;
        return this;
    }

    public IssueEdit summary(String text) {
        changes.text("summary", issue.summary, text);
        issue.summary = text;
        return issue.recording == null ? this : raw("summary", text);
    }

    public IssueEdit description(@Nullable String text) {
        changes.text("description", issue.description, text);
        issue.description = text;
        return this;
    }

    public IssueEdit environment(@Nullable String text) {
        changes.text("environment", issue.environment, text);
        issue.environment = text;
        return this;
    }

    public IssueEdit due(@Nullable LocalDate day) {
        changes.due(issue.due, day);
        issue.due = day;
        return this;
    }

    public IssueEdit labels(String... labels) {
        changes.text("labels", String.join(" ", issue.labels), String.join(" ", labels));
        issue.labels = List.of(labels);
        return this;
    }

    public IssueEdit type(String name) {
        issue.type = changes.item("issuetype", Kind.ISSUE_TYPES, issue.type, site.catalogue.id(Kind.ISSUE_TYPES, name));
        return this;
    }

    public IssueEdit priority(String name) {
        issue.priority =
                changes.item("priority", Kind.PRIORITIES, issue.priority, site.catalogue.id(Kind.PRIORITIES, name));
        return this;
    }

    /** Sets the status, and the resolution that goes with its category. */
    public IssueEdit transition(String status) {
        long target = site.catalogue.id(Kind.STATUSES, status);
        boolean done = site.catalogue.get(Kind.STATUSES, target).parent() == StandardCatalogue.DONE_CATEGORY;
        issue.resolution =
                changes.item("resolution", Kind.RESOLUTIONS, issue.resolution, done ? StandardCatalogue.FIRST : 0);
        issue.resolved = done ? now.toEpochMilli() : 0;
        issue.status = changes.item("status", Kind.STATUSES, issue.status, target);
        return this;
    }

    /** A level's id, or 0 for none. The account still sees the issue. */
    public IssueEdit securityLevel(long level) {
        issue.securityLevel = changes.item("security", Kind.SECURITY_LEVELS, issue.securityLevel, level);
        return this;
    }

    /** A user's number; negative to unassign. */
    public IssueEdit assign(long user) {
        issue.assignee = changes.user("assignee", "assignee", issue.assignee, user);
        return this;
    }

    public IssueEdit reporter(long user) {
        issue.firstReporter = issue.updated == 0 ? null : issue.creator();
        issue.reporter = changes.user("reporter", "reporter", issue.reporter, user);
        return this;
    }

    /** Gives the issue a key in another project, and drops what belonged to the old one. */
    public IssueEdit move(String projectKey) {
        long project = site.catalogue.id(Kind.PROJECTS, projectKey);
        if (project != issue.project) {
            String oldKey = site.issues.key(issue);
            issue.number = site.issues.nextNumber(project);
            issue.project = changes.item("project", Kind.PROJECTS, issue.project, project);
            changes.text("Key", oldKey, site.issues.key(issue));
            components().fixVersions().affectedVersions();
        }
        return this;
    }

    /** An epic or, for a subtask, any issue; 0 for none. */
    public IssueEdit parent(long issueId) {
        changes.parent(issue.parent, issueId, issue.type == StandardCatalogue.SUBTASK);
        issue.parent = issueId;
        return this;
    }

    public IssueEdit sprints(long... ids) {
        List<Long> sprints = LongStream.of(ids).boxed().toList();
        changes.sprints(issue.sprints, sprints);
        issue.sprints = sprints;
        return this;
    }

    public IssueEdit components(long... ids) {
        issue.components = changes.items("Component", "components", Kind.COMPONENTS, issue.components, ids);
        return this;
    }

    public IssueEdit fixVersions(long... ids) {
        issue.fixVersions = changes.items("Fix Version", "fixVersions", Kind.VERSIONS, issue.fixVersions, ids);
        return this;
    }

    public IssueEdit affectedVersions(long... ids) {
        issue.affectedVersions = changes.items("Version", "versions", Kind.VERSIONS, issue.affectedVersions, ids);
        return this;
    }

    /** Sets a custom field to any value that Jackson can write, and logs the change. */
    public IssueEdit field(String fieldId, @Nullable Object value) {
        JsonNode old = issue.raw.get(fieldId);
        String from = old != null && old.isNumber() ? old.asText() : null;
        changes.add(new History.Change(
                changes.fieldName(fieldId), fieldId, null, from, null, Objects.toString(value, null)));
        return raw(fieldId, value);
    }

    /**
     * Sets an ordinary custom field of an issue that was created by an edit, and logs it as Jira logs its type.
     *
     * @param choices stand for options, users, days, halves of a number and so on; none clears the field
     */
    public IssueEdit choose(String fieldId, long... choices) {
        CustomChoice from = issue.choices.getOrDefault(fieldId, CustomChoice.EMPTY);
        CustomChoice to = CustomChoice.of(
                site,
                site.catalogue.get(Kind.FIELDS, CustomValues.number(fieldId)),
                LongStream.of(choices).boxed().toList());
        changes.add(new History.Change(
                changes.fieldName(fieldId), fieldId, from.idSide(), from.textSide(), to.idSide(), to.textSide()));
        issue.choices = new LinkedHashMap<>(issue.choices);
        issue.choices.put(fieldId, to);
        return raw(fieldId, to.shown() == null ? null : Json.parse(new String(Json.bytes(to.shown()), UTF_8)));
    }

    /** Adds or removes this issue's end of a link by which it blocks another, and logs that. */
    public IssueEdit blocks(long other, boolean linked) {
        List<Link> rest = Issue.without(issue.links, link -> link.outward() && link.otherIssueId() == other);
        if (linked == (rest.size() == issue.links.size())) {
            changes.link(other, linked);
            issue.links = linked
                    ? Issue.with(rest, new Link(site.issues.takeChildId(), StandardCatalogue.FIRST, true, other))
                    : rest;
        }
        return this;
    }

    /** Changes worklogs, and logs what that does to the time spent and the estimates. */
    public IssueEdit trackingTime(Consumer<IssueEdit> work) {
        Map<String, Long> before = IssueShapes.seconds(issue);
        work.accept(this);
        changes.seconds(before, IssueShapes.seconds(issue));
        return this;
    }

    /** Makes any field's JSON this value, however odd. Search does not see it, and nothing is logged. */
    public IssueEdit raw(String fieldId, @Nullable Object value) {
        Map<String, JsonNode> raw = new LinkedHashMap<>(issue.raw);
        raw.put(fieldId, Json.MAPPER.valueToTree(value));
        issue.raw = raw;
        return this;
    }

    public long addComment(String body) {
        long id = site.issues.takeChildId();
        issue.comments = Issue.with(issue.comments, new Comment(id, author, body, now, now, null, false));
        return id;
    }

    public IssueEdit editComment(long id, String body) {
        return changeComment(
                id, old -> new Comment(id, old.author(), body, old.created(), now, old.visibility(), old.internal()));
    }

    /** Limits a comment to {@code role:Name} or {@code group:name}; {@link Site#UNSEEN} hides it from the account. */
    public IssueEdit restrictComment(long id, @Nullable String visibility) {
        return changeComment(
                id, old -> new Comment(id, old.author(), old.body(), old.created(), now, visibility, old.internal()));
    }

    public IssueEdit internalComment(long id) {
        return changeComment(
                id, old -> new Comment(id, old.author(), old.body(), old.created(), now, old.visibility(), true));
    }

    public IssueEdit deleteComment(long id) {
        editsChildren = true;
        issue.comments = Issue.without(issue.comments, comment -> comment.id() == id);
        return this;
    }

    public long addWorklog(long seconds) {
        long id = site.issues.takeChildId();
        issue.worklogs = Issue.with(issue.worklogs, new Worklog(id, author, "Work", seconds, now, now, null));
        return id;
    }

    public IssueEdit describeWorklog(long id, String comment) {
        return changeWorklog(
                id, old -> new Worklog(id, old.author(), comment, old.seconds(), old.created(), now, old.visibility()));
    }

    public IssueEdit restrictWorklog(long id, @Nullable String visibility) {
        return changeWorklog(
                id, old -> new Worklog(id, old.author(), old.comment(), old.seconds(), old.created(), now, visibility));
    }

    public IssueEdit deleteWorklog(long id) {
        editsChildren = true;
        issue.worklogs = Issue.without(issue.worklogs, worklog -> worklog.id() == id);
        site.deletedWorklogs.put(id, now);
        return this;
    }

    public long attach(String filename, long size) {
        long id = site.issues.takeChildId();
        issue.attachments = Issue.with(issue.attachments, new Attachment(id, author, filename, size, now));
        changes.add(new History.Change("Attachment", "attachment", null, null, Long.toString(id), filename));
        return id;
    }

    public IssueEdit detach(long id) {
        String name = issue.attachments.stream()
                .filter(file -> file.id() == id)
                .map(Attachment::filename)
                .findAny()
                .orElse(null);
        issue.attachments = Issue.without(issue.attachments, attachment -> attachment.id() == id);
        changes.add(new History.Change("Attachment", "attachment", Long.toString(id), name, null, null));
        return this;
    }

    /** The new version. The values that an issue is created with are not history. */
    Issue finish(boolean creation) {
        boolean silent = editsChildren && changes.list().isEmpty() && !site.has(Quirk.CHILD_EDITS_MOVE_UPDATED);
        if (updated != null) {
            issue.updated = updated.toEpochMilli();
        } else if (creation || (movesUpdated && !silent)) {
            issue.updated = now.toEpochMilli();
        }
        Instant at = Instant.ofEpochMilli(issue.updated);
        if (!creation && !changes.list().isEmpty()) {
            issue.histories =
                    Issue.with(issue.histories, new History(site.issues.takeChildId(), author, at, changes.list()));
        }
        if (issue.recording != null) {
            raw("updated", Timestamps.of(at));
        }
        return issue;
    }

    private IssueEdit changeComment(long id, UnaryOperator<Comment> change) {
        editsChildren = true;
        issue.comments = issue.comments.stream()
                .map(old -> old.id() == id ? change.apply(old) : old)
                .toList();
        return this;
    }

    private IssueEdit changeWorklog(long id, UnaryOperator<Worklog> change) {
        editsChildren = true;
        issue.worklogs = issue.worklogs.stream()
                .map(old -> old.id() == id ? change.apply(old) : old)
                .toList();
        return this;
    }
}
