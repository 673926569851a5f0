package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JSON of issues, for one request's fields and expansions. */
final class IssueShapes {
    /** Fields that are left out, not null, when they have no value. */
    private static final Set<String> OPTIONAL = Set.of("parent", "comment", "worklog");

    final FieldSelection selection;

    private final Call call;
    private final SiteState site;
    private final Shapes shapes;
    private final ChildShapes children;
    private final List<String> expand;

    IssueShapes(Call call, String defaultFields, List<String> expand) {
        this.call = call;
        this.site = call.site;
        this.shapes = call.shapes;
        this.children = new ChildShapes(call);
        this.selection = new FieldSelection(site, call.list("fields"), defaultFields);
        this.expand = expand;
    }

    /** Whether the rows hold nothing but ids and keys. */
    boolean light() {
        return selection.onlyIdentifies() && expand.isEmpty();
    }

    /** Whether the rows need more of a generated issue than its outline. */
    boolean needsDetails() {
        return !expand.isEmpty()
                || !selection.custom.isEmpty()
                || selection.hasWildcard()
                || !Set.of("created", "updated", "project").containsAll(selection.system);
    }

    Object of(Issue issue) {
        String id = Long.toString(issue.id);
        if (light()) {
            call.lightRows++;
            call.points += site.has(Quirk.ID_ROWS_COST_POINTS) ? 1 : 0;
        } else {
            call.fullIssues++;
            call.points++;
        }
        if (light() && site.cloud) {
            return object("id", id, "key", selection.names("key") ? site.issues.key(issue) : null);
        }
        Map<String, @Nullable Object> json = object(
                "expand",
                "operations,versionedRepresentations,editmeta,changelog,renderedFields",
                "id",
                id,
                "self",
                shapes.self("issue/" + id),
                "key",
                site.issues.key(issue));
        if (!selection.onlyIdentifies()) {
            Map<String, @Nullable Object> fields = fields(issue);
            json.put("fields", fields);
            if (expand.contains("renderedFields") || !site.cloud) {
                json.put("renderedFields", expand.contains("renderedFields") ? rendered(issue, fields) : null);
            }
        }
        return Json.with(
                json,
                "transitions",
                expand.contains("transitions") ? children.transitions(issue) : null,
                "changelog",
                expand.contains("changelog") ? changelog(issue) : null);
    }

    private Map<String, @Nullable Object> fields(Issue issue) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>(128);
        if (issue.recording == null) {
            for (String id : selection.system) {
                Object value = system(issue, id);
                if (value != null || !OPTIONAL.contains(id)) {
                    fields.put(id, value);
                }
            }
            if (site.cloud && selection.includes("statuscategorychangedate")) {
                fields.put("statuscategorychangedate", Timestamps.of(categoryChanged(issue)));
            }
            selection.custom.forEach((id, field) -> {
                Object value = CustomValues.of(site, shapes, issue, field);
                fields.put(id, FieldType.of(field) == FieldType.TEXT_AREA ? call.richText((String) value) : value);
            });
        }
        issue.raw.forEach((id, value) -> {
            boolean removedField =
                    issue.recording == null && id.startsWith(CustomValues.PREFIX) && !selection.custom.containsKey(id);
            if (selection.includes(id) && !removedField) {
                fields.put(id, value);
            }
        });
        return fields;
    }

    private Instant categoryChanged(Issue issue) {
        return issue.histories.stream()
                .filter(history -> history.changes().stream()
                        .anyMatch(change ->
                                change.field().equals("status") && category(change.from()) != category(change.to())))
                .map(History::created)
                .max(Instant::compareTo)
                .orElse(Instant.ofEpochMilli(issue.created));
    }

    private long category(@Nullable String status) {
        long id = status == null ? 0 : Long.parseLong(status);
        return site.catalogue.has(Kind.STATUSES, id)
                ? site.catalogue.get(Kind.STATUSES, id).parent()
                : 0;
    }

    private @Nullable Object system(Issue issue, String id) {
        return switch (id) {
            case "summary" -> issue.summary;
            case "description" -> call.richText(issue.description);
            case "environment" -> call.richText(issue.environment);
            case "project" -> shapes.embedded(Kind.PROJECTS, issue.project);
            case "issuetype" -> shapes.embedded(Kind.ISSUE_TYPES, issue.type);
            case "status" -> shapes.embedded(Kind.STATUSES, issue.status);
            case "priority" -> shapes.embedded(Kind.PRIORITIES, issue.priority);
            case "resolution" -> shapes.embedded(Kind.RESOLUTIONS, issue.resolution);
            case "security" -> shapes.embedded(Kind.SECURITY_LEVELS, issue.securityLevel);
            case "creator" -> shapes.embedded(Kind.USERS, issue.creator());
            case "reporter" -> shapes.embedded(Kind.USERS, issue.reporter);
            case "assignee" -> shapes.embedded(Kind.USERS, issue.assignee);
            case "created" -> Timestamps.of(issue.created);
            case "updated" -> Timestamps.of(issue.updated);
            case "resolutiondate" -> issue.resolved == 0 ? null : Timestamps.of(issue.resolved);
            case "duedate" -> Objects.toString(issue.due, null);
            case "lastViewed" -> issue.id % 16 == 0 ? Timestamps.of(site.clock.instant()) : null;
            case "labels" -> issue.labels;
            case "components" -> shapes.all(Kind.COMPONENTS, issue.components);
            case "fixVersions" -> shapes.all(Kind.VERSIONS, issue.fixVersions);
            case "versions" -> shapes.all(Kind.VERSIONS, issue.affectedVersions);
            case "parent" ->
                site.cloud || issue.type == StandardCatalogue.SUBTASK ? children.reference(issue.parent) : null;
            case "subtasks" ->
                Json.each(site.visibleSubtasks(issue), subtask -> requireNonNull(children.reference(subtask)));
            case "issuelinks" -> Json.each(site.visibleLinks(issue), children::link);
            case "votes" -> votes(issue);
            case "watches" -> watches(issue);
            case "timespent", "timeoriginalestimate", "timeestimate" ->
                seconds(issue).get(id);
            case "workratio" -> issue.worklogs.isEmpty() ? -1 : spent(issue) * 100 / estimate(issue);
            case "timetracking" -> timeTracking(issue);
            case "attachment" -> Json.each(issue.attachments, children::attachment);
            case "comment" -> comments(issue, comment -> children.comment(issue, comment));
            case "worklog" -> worklogs(issue, worklog -> children.worklog(issue.id, worklog));
            default -> throw new IllegalArgumentException(id);
        };
    }

    Map<String, @Nullable Object> votes(Issue issue) {
        List<Long> voters = site.catalogue.existing(Kind.USERS, issue.voters);
        return object(
                "self",
                shapes.self("issue/" + site.issues.key(issue) + "/votes"),
                "votes",
                voters.size(),
                "hasVoted",
                voters.contains(0L));
    }

    Map<String, @Nullable Object> watches(Issue issue) {
        List<Long> watchers = site.catalogue.existing(Kind.USERS, issue.watchers);
        return object(
                "self",
                shapes.self("issue/" + site.issues.key(issue) + "/watchers"),
                "watchCount",
                watchers.size(),
                "isWatching",
                watchers.contains(0L));
    }

    private @Nullable Object comments(Issue issue, Function<Comment, Object> shape) {
        List<Comment> comments = issue.visibleComments();
        int size = Math.min(comments.size(), site.limit(Limit.EMBEDDED_COMMENTS));
        int startAt = site.cloud && site.has(Quirk.NEWEST_COMMENTS_ARE_EMBEDDED) ? comments.size() - size : 0;
        return omitted(comments) ? null : Paging.slice(comments, startAt, size).as("comments", shape);
    }

    private @Nullable Object worklogs(Issue issue, Function<Worklog, Object> shape) {
        List<Worklog> worklogs = issue.visibleWorklogs();
        return omitted(worklogs)
                ? null
                : Paging.slice(worklogs, 0, site.limit(Limit.EMBEDDED_WORKLOGS)).as("worklogs", shape);
    }

    private boolean omitted(List<?> list) {
        return list.isEmpty() && site.cloud && site.has(Quirk.EMPTY_LISTS_ARE_OMITTED);
    }

    private Object changelog(Issue issue) {
        List<History> histories = new ArrayList<>(issue.histories);
        if (site.cloud) {
            Collections.reverse(histories);
        }
        int embedded = Math.min(histories.size(), site.limit(Limit.EMBEDDED_HISTORIES));
        return Paging.slice(
                        site.behaviour.embeddedHistoryHidesItsTotal ? histories.subList(0, embedded) : histories,
                        0,
                        embedded)
                .as("histories", history -> children.history(issue, history));
    }

    /** Has every field: HTML for rich text, display text for dates, and null for the rest. */
    private Object rendered(Issue issue, Map<String, @Nullable Object> fields) {
        if (issue.recording != null && issue.recording.hasNonNull("renderedFields")) {
            return issue.recording.get("renderedFields");
        }
        Map<String, @Nullable Object> rendered = new LinkedHashMap<>(128);
        fields.forEach((id, value) -> rendered.put(
                id,
                switch (id) {
                    case "description" -> html(value, issue.description);
                    case "environment" -> html(value, issue.environment);
                    case "created" -> Timestamps.display(Instant.ofEpochMilli(issue.created));
                    case "updated" -> Timestamps.display(Instant.ofEpochMilli(issue.updated));
                    case "comment" ->
                        comments(
                                issue,
                                comment -> Json.with(
                                        children.comment(issue, comment),
                                        "body",
                                        Html.render(site, comment.body()),
                                        "created",
                                        Timestamps.display(comment.created()),
                                        "updated",
                                        Timestamps.display(comment.updated())));
                    case "worklog" ->
                        worklogs(
                                issue,
                                worklog -> Json.with(
                                        children.worklog(issue.id, worklog),
                                        "comment",
                                        Html.render(site, worklog.comment()),
                                        "created",
                                        Timestamps.display(worklog.created()),
                                        "updated",
                                        Timestamps.display(worklog.updated()),
                                        "started",
                                        Timestamps.display(worklog.created())));
                    default -> {
                        Item field = selection.custom.get(id);
                        yield field != null && FieldType.of(field) == FieldType.TEXT_AREA
                                ? html(value, (String) CustomValues.of(site, shapes, issue, field))
                                : null;
                    }
                }));
        return rendered;
    }

    private String html(@Nullable Object sent, @Nullable String markup) {
        return Html.render(site, sent instanceof JsonNode raw ? raw.textValue() : markup);
    }

    private static Object timeTracking(Issue issue) {
        return issue.worklogs.isEmpty()
                ? Map.of()
                : object(
                        "originalEstimate",
                        Timestamps.duration(estimate(issue)),
                        "remainingEstimate",
                        Timestamps.duration(remaining(issue)),
                        "timeSpent",
                        Timestamps.duration(spent(issue)),
                        "originalEstimateSeconds",
                        estimate(issue),
                        "remainingEstimateSeconds",
                        remaining(issue),
                        "timeSpentSeconds",
                        spent(issue));
    }

    /** The three fields of time tracking, which have values once work is logged. */
    static Map<String, Long> seconds(Issue issue) {
        return issue.worklogs.isEmpty()
                ? Map.of()
                : Map.of(
                        "timespent",
                        spent(issue),
                        "timeoriginalestimate",
                        estimate(issue),
                        "timeestimate",
                        remaining(issue));
    }

    private static long spent(Issue issue) {
        return issue.worklogs.stream().mapToLong(Worklog::seconds).sum();
    }

    private static long estimate(Issue issue) {
        return 14_400 * (1 + issue.id % 4);
    }

    private static long remaining(Issue issue) {
        return Math.max(0, estimate(issue) - spent(issue));
    }
}
