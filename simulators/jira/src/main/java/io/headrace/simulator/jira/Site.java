package io.headrace.simulator.jira;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What people do on the site. Each method is atomic, and may be called while the site serves. */
public final class Site {
    /** The visibility of comments and worklogs that the account may not see. */
    public static final String UNSEEN = "group:contractors";

    private final SiteState site;
    private Duration lag = Duration.ZERO;
    private BiConsumer<@Nullable Issue, Issue> onEdit = (before, after) -> {};

    Site(SiteState site) {
        this.site = site;
    }

    void onEdit(BiConsumer<@Nullable Issue, Issue> listener) {
        onEdit = onEdit.andThen(listener);
    }

    public long create(String projectKey) {
        return create(projectKey, edit -> {});
    }

    /** Creates an issue and gives its id. An import sets old dates in the edit. */
    public long create(String projectKey, Consumer<IssueEdit> values) {
        synchronized (site) {
            Issue issue = new Issue();
            issue.project = site.catalogue.id(Kind.PROJECTS, projectKey);
            issue.id = site.issues.takeIds(1);
            issue.number = site.issues.nextNumber(issue.project);
            issue.summary = "Issue " + issue.id;
            issue.created = site.stamp().toEpochMilli();
            apply(issue, values, true);
            return issue.id;
        }
    }

    public void edit(long id, Consumer<IssueEdit> changes) {
        synchronized (site) {
            apply(existing(id).copy(), changes, false);
        }
    }

    public long addComment(long issueId, String body) {
        return add(issueId, edit -> edit.addComment(body));
    }

    public long addWorklog(long issueId, long seconds) {
        return add(issueId, edit -> edit.addWorklog(seconds));
    }

    public long attach(long issueId, String filename, long size) {
        return add(issueId, edit -> edit.attach(filename, size));
    }

    /** Makes one issue block another, and gives the link's id. */
    public long link(long from, long to) {
        synchronized (site) {
            long id = site.issues.takeChildId();
            changeLinks(from, true, links -> Issue.with(links, new Link(id, StandardCatalogue.FIRST, true, to)));
            changeLinks(to, false, links -> Issue.with(links, new Link(id, StandardCatalogue.FIRST, false, from)));
            return id;
        }
    }

    public void unlink(long issueId, long linkId) {
        synchronized (site) {
            UnaryOperator<List<Link>> removal = links -> Issue.without(links, link -> link.id() == linkId);
            existing(issueId).links.stream()
                    .filter(link -> link.id() == linkId && site.issues.current(link.otherIssueId()) != null)
                    .forEach(link -> changeLinks(link.otherIssueId(), false, removal));
            changeLinks(issueId, true, removal);
        }
    }

    public void vote(long id, long user, boolean votes) {
        change(
                id,
                site.has(Quirk.VOTES_AND_WATCHES_MOVE_UPDATED),
                issue -> issue.voters = toggled(issue.voters, user, votes));
    }

    public void watch(long id, long user, boolean watches) {
        change(
                id,
                site.has(Quirk.VOTES_AND_WATCHES_MOVE_UPDATED),
                issue -> issue.watchers = toggled(issue.watchers, user, watches));
    }

    /** Deletes the issue with its subtasks. Issues linked to it are not marked as updated. */
    public void delete(long id) {
        synchronized (site) {
            Issue issue = existing(id);
            site.issues.put(id, null, site.clock.millis(), lag.toMillis(), site.behaviour.countLag.toMillis());
            issue.subtasks.stream()
                    .filter(subtask -> site.issues.current(subtask) != null)
                    .forEach(this::delete);
            if (!site.has(Quirk.CASCADED_WORKLOGS_ARE_UNLISTED)) {
                issue.worklogs.forEach(worklog -> site.deletedWorklogs.put(worklog.id(), site.stamp()));
            }
        }
    }

    /** Takes away the account's permission to see the issue. */
    public void hide(long id) {
        change(id, false, issue -> issue.hidden = true);
    }

    public void unhide(long id) {
        change(id, false, issue -> issue.hidden = false);
    }

    /** Takes the issue out of search; it stays readable by id. */
    public void archive(long id) {
        change(id, false, issue -> issue.archived = true);
    }

    public void restore(long id) {
        change(id, false, issue -> issue.archived = false);
    }

    /** Takes away or gives back the account's permission to browse a project. */
    public void hideProject(String key, boolean hidden) {
        site.catalogue.set(Kind.PROJECTS, site.catalogue.id(Kind.PROJECTS, key), "hidden", hidden);
    }

    /** Leaves a gap before the next issue's id. */
    public void skipIds(long count) {
        synchronized (site) {
            site.issues.takeIds(count);
        }
    }

    /** How long search takes to show each edit from now on. */
    public void indexLag(Duration delay) {
        synchronized (site) {
            lag = delay;
        }
    }

    /** Makes edits that search shows only after the delay. A later edit with less lag brings them along. */
    public void lagged(Duration delay, Runnable edits) {
        synchronized (site) {
            Duration usual = lag;
            lag = delay;
            try {
                edits.run();
            } finally {
                lag = usual;
            }
        }
    }

    /** Drops the issue from search for a while. */
    public void flicker(long id, Duration duration) {
        synchronized (site) {
            site.issues.flicker(id, site.clock.millis() + duration.toMillis());
        }
    }

    /** Creates the filter, or changes its query. */
    public void saveFilter(long id, String jql) {
        if (site.catalogue.has(Kind.FILTERS, id)) {
            site.catalogue.set(Kind.FILTERS, id, "jql", jql);
        } else {
            site.catalogue.put(Kind.FILTERS, Item.of(id, "Filter " + id, 0, "jql", jql));
        }
    }

    public long addProject(String key, String name) {
        return site.catalogue.add(Kind.PROJECTS, name, 0, "key", key);
    }

    /** Adds a custom field in which no issue has a value, and gives its id, as in {@code customfield_10114}. */
    public String addField(String name, FieldType type) {
        synchronized (site) {
            String id = CustomValues.PREFIX + site.catalogue.add(Kind.FIELDS, name, 0);
            retypeField(id, type);
            return id;
        }
    }

    public void renameField(String fieldId, String name) {
        site.catalogue.rename(Kind.FIELDS, CustomValues.number(fieldId), name);
    }

    /** Generated values follow the new type; values that an edit set stay as they are. */
    public void retypeField(String fieldId, FieldType type) {
        synchronized (site) {
            long id = CustomValues.number(fieldId);
            site.catalogue.set(Kind.FIELDS, id, "type", type);
            if (type.hasOptions()) {
                StandardCatalogue.options(id).forEach(option -> site.catalogue.put(Kind.FIELD_OPTIONS, option));
            }
        }
    }

    private void apply(Issue issue, Consumer<IssueEdit> changes, boolean creation) {
        long formerParent = issue.parent;
        Issue before = creation ? null : existing(issue.id);
        IssueEdit edit = new IssueEdit(site, issue);
        changes.accept(edit);
        site.issues.put(
                issue.id,
                edit.finish(creation),
                site.clock.millis(),
                lag.toMillis(),
                site.behaviour.countLag.toMillis());
        onEdit.accept(before, issue);
        if (issue.parent != formerParent) {
            listAsSubtask(formerParent, issue.id, false);
            listAsSubtask(issue.parent, issue.id, issue.type == StandardCatalogue.SUBTASK);
        }
    }

    private void listAsSubtask(long parentId, long id, boolean listed) {
        Issue parent = site.issues.current(parentId);
        if (parent != null && parent.subtasks.contains(id) != listed) {
            change(parentId, true, issue -> issue.subtasks = toggled(issue.subtasks, id, listed));
        }
    }

    private long add(long issueId, ToLongFunction<IssueEdit> addition) {
        AtomicLong id = new AtomicLong();
        edit(issueId, edit -> id.set(addition.applyAsLong(edit)));
        return id.get();
    }

    private void changeLinks(long id, boolean actedOn, UnaryOperator<List<Link>> change) {
        change(id, actedOn || site.has(Quirk.LINKS_MOVE_BOTH_ISSUES), issue -> issue.links = change.apply(issue.links));
    }

    private void change(long id, boolean movesUpdated, Consumer<Issue> change) {
        edit(id, edit -> change.accept((movesUpdated ? edit : edit.keepUpdated()).issue));
    }

    private Issue existing(long id) {
        Issue issue = site.issues.current(id);
        if (issue == null) {
            throw new IllegalArgumentException("There is no issue " + id);
        }
        return issue;
    }

    private static List<Long> toggled(List<Long> ids, long id, boolean present) {
        List<Long> others = Issue.without(ids, other -> other == id);
        return present ? Issue.with(others, id) : others;
    }
}
