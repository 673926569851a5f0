package io.headrace.jira.issue;

import static io.headrace.jira.issue.IssueField.field;
import static io.headrace.jira.table.Column.bool;
import static io.headrace.jira.table.Column.date;
import static io.headrace.jira.table.Column.float64;
import static io.headrace.jira.table.Column.impersonal;
import static io.headrace.jira.table.Column.int32;
import static io.headrace.jira.table.Column.int64;
import static io.headrace.jira.table.Column.string;
import static io.headrace.jira.table.Column.strings;
import static io.headrace.jira.table.Column.struct;
import static io.headrace.jira.table.Column.structs;
import static io.headrace.jira.table.Column.timestamp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.Spelling;
import io.headrace.jira.field.CustomField;
import io.headrace.jira.field.FieldKind;
import io.headrace.jira.field.RequestValues;
import io.headrace.jira.table.Column;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The top-level fields of the issue record. */
final class IssueFields {
    static final String CUSTOM = "fields";
    static final String COMMENTS = "comments";
    static final String WORKLOG = "worklog";
    static final String EPIC_ID = "epicId";
    static final Column WARNINGS = strings(
                    "warnings",
                    "warnings",
                    "Up to 100 notes of 200 characters on what could not be sent as it was, such as"
                            + " `creationDate:invalid:<value>`.")
            .impersonal()
            .from((element, issue) -> MissingNode.getInstance())
            .uncounted();

    /** Jira's own names for some of the fields, which people type as readily. */
    private static final Map<String, String> JIRA_NAMES = Map.of(
            "comment", COMMENTS,
            "worklogs", WORKLOG,
            "attachment", "attachments",
            "versions", "affectedVersions",
            "created", "creationDate",
            "updated", "updateDate",
            "watches", "watchers");

    private IssueFields() {}

    /** The fields that the settings leave in the record. */
    static List<IssueField> chosen(RecordSettings settings, String site) {
        List<IssueField> all = all(settings, site);
        List<String> names = all.stream().map(IssueField::name).toList();
        Set<String> excluded = resolve(RecordSettings.EXCLUDED_FIELDS, settings.excludedFields(), names);
        if (excluded.contains("id") || excluded.contains("key")) {
            throw new InvalidSetting(
                    RecordSettings.EXCLUDED_FIELDS, settings.excludedFields(), "Every record keeps its id and key.");
        }
        List<String> ignoredNames = settings.ignoredFields().stream()
                .filter(name -> !name.startsWith(CustomField.ID_PREFIX))
                .toList();
        Set<String> ignored = resolve(RecordSettings.IGNORED_FIELDS, ignoredNames, names);
        return all.stream()
                .filter(field -> !excluded.contains(field.name()))
                .map(field -> ignored.contains(field.name()) ? field.uncounted() : field)
                .toList();
    }

    private static Set<String> resolve(String setting, List<String> typed, List<String> names) {
        Set<String> resolved = new HashSet<>();
        for (String text : typed) {
            String joined = text.replaceAll("[-_ ]", "").toLowerCase(Locale.ROOT);
            resolved.add(names.stream()
                    .filter(JIRA_NAMES.getOrDefault(joined, joined)::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(() -> new InvalidSetting(
                            setting,
                            text,
                            "The issue record has no such top-level field."
                                    + (text.startsWith(CustomField.ID_PREFIX)
                                            ? " To send only some custom fields, exclude 'fields' and name them in custom.fields."
                                            : Spelling.suggestion(text, names)))));
        }
        return resolved;
    }

    private static List<IssueField> all(RecordSettings settings, String site) {
        Needs richText = RichText.needs(settings);
        return List.of(
                field(impersonal("key", "/key", "Changes when the issue moves to another project.")
                                .required())
                        .derived(issue -> text(issue.key())),
                field(string("summary", "/fields.summary", "The title.").freeText()),
                field(int64("id", "/id", "Never changes.").ownerId()),
                field(impersonal("project", "/fields.project.name", "The project's name. Join on `projectId`.")),
                field(impersonal("status", "/fields.status.name", "The status's name, in the account's language.")),
                richText("description", richText),
                field(impersonal("resolution", "/fields.resolution.name", "Null while unresolved.")),
                person("reporter", "On whose behalf it was raised."),
                person("assignee", "Null if unassigned."),
                field(structs(
                                        CUSTOM,
                                        "/fields",
                                        IssueParts.FIELD,
                                        "The custom fields that have a value. In the flat layout, left to `issue_field_values` if"
                                                + " that is selected.")
                                .from((derived, issue) -> derived.path(CUSTOM)))
                        .needing(catalog -> Needs.of(Needs.Extra.CUSTOM_FIELDS).and(richText)),
                field(strings("affectedVersions", "/fields.versions[].name", "The versions' names.")
                        .impersonal()),
                field(strings("fixVersions", "/fields.fixVersions[].name", "The versions' names.")
                        .impersonal()),
                field(strings("components", "/fields.components[].name", "The components' names.")
                        .impersonal()),
                field(impersonal("priority", "/fields.priority.name", "The priority's name.")),
                field(impersonal("issueType", "/fields.issuetype.name", "The type's name.")),
                field(bool("isSubtask", "/fields.issuetype.subtask", "Not implied by `parent`.")),
                field(timestamp("creationDate", "/fields.created", "When it was created.")),
                field(timestamp("updateDate", "/fields.updated", "When Jira last counted it as changed.")),
                field(date("dueDate", "/fields.duedate", "A day, with no time or zone.")),
                field(structs("attachments", "/fields.attachment", IssueParts.ATTACHMENT, "The files' metadata.")),
                field(structs(
                                COMMENTS,
                                "/fields.comment.comments",
                                IssueParts.COMMENT,
                                "All of them. Null if spilled."))
                        .derived(issue -> array(RichText.comments(issue)))
                        .needing(catalog -> RestrictedParts.COMMENT_MARKS.and(richText)),
                field(structs("issueLinks", "/fields.issuelinks", IssueParts.link(site), "Links in both directions.")),
                field(int32("votes", "/fields.votes.votes", "The number of votes. Null if voting is off.")),
                worklog(settings),
                field(int32("watchers", "/fields.watches.watchCount", "The number of watchers.")),
                field(bool("isWatching", "/fields.watches.isWatching", "Whether the connector's account watches it.")
                        .uncounted()),
                field(struct(
                                "timeTracking",
                                "/fields.timetracking",
                                IssueParts.TIME_TRACKING,
                                "Null if nothing is estimated or logged."))
                        .derived(issue -> unlessEmpty(issue.timeTracking()))
                        .needing(catalog -> Needs.fields("timeoriginalestimate", "timeestimate", "timespent")),
                field(structs("subtasks", "/fields.subtasks", IssueParts.ISSUE_REF, "Its subtasks.")
                        .dataCenter("/fields.subtasks|/fields.sub-tasks")),
                field(strings("labels", "/fields.labels", "Its labels.").impersonal()),
                field(impersonal("url", "/key", "The issue's page.").uncounted())
                        .derived(issue -> text(issue.url())),
                field(int64("projectId", "/fields.project.id", "The project's id.")),
                field(impersonal("projectKey", "/fields.project.key", "The project's key.")),
                field(int64("statusId", "/fields.status.id", "Joins to the history.")),
                field(impersonal(
                        "statusCategory", "/fields.status.statusCategory.key", "`new`, `indeterminate` or `done`.")),
                field(int64("issueTypeId", "/fields.issuetype.id", "The type's id.")),
                field(int64("priorityId", "/fields.priority.id", "The priority's id.")),
                field(timestamp(
                        "resolutionDate", "/fields.resolutiondate", "When it was resolved, whatever its status.")),
                person("creator", "Who created it."),
                richText("environment", richText),
                field(struct(
                        "parent",
                        "/fields.parent",
                        IssueParts.ISSUE_REF,
                        "At any level on Cloud; only for subtasks on Data Center.")),
                field(impersonal(
                                "epicKey",
                                "/fields.parent.key",
                                "The parent's key if that is an epic, else the Epic Link. After the epic moves, it is"
                                        + " stale until this issue is read again."))
                        .derived(issue -> text(issue.epicKey()))
                        .needing(FieldCatalog::epicNeeds),
                field(structs("sprints", "/fields", IssueParts.SPRINT, "Closed ones included, by start and then id.")
                                .inOrder())
                        .derived(issue -> array(issue.sprints()))
                        .needing(FieldCatalog::sprintNeeds),
                field(float64("storyPoints", "/fields", "The first value among `story.points.fields`."))
                        .derived(IssueView::storyPointsValue)
                        .needing(catalog -> catalog.storyPointsNeeds(settings)),
                field(impersonal(
                        "securityLevel", "/fields.security.name", "Null unless only some people may see the issue.")),
                field(WARNINGS),
                // New fields go last, since Protobuf numbers fields by their place.
                field(int64(
                                EPIC_ID,
                                "/fields.parent.id",
                                "The epic's `id`, which survives a move, so join on it. Null, with the warning"
                                        + " `epicId:unresolved`, if Jira does not show the epic."))
                        .derived(issue -> number(issue.epicId()))
                        .needing(FieldCatalog::epicNeeds),
                field(timestamp(
                        "statusCategoryChangeDate",
                        "/fields.statuscategorychangedate",
                        "When `statusCategory` last changed. Null on Data Center, which does not record it.")),
                custom(
                        int64("requestTypeId", "/fields", "A service request's type. Joins to `request_types`."),
                        FieldKind.REQUEST_TYPE,
                        value -> RequestValues.requestType(value).path("id")),
                custom(
                        impersonal("requestType", "/fields", "That type's name."),
                        FieldKind.REQUEST_TYPE,
                        value -> RequestValues.requestType(value).path("name")),
                custom(
                        strings(
                                        "organizations",
                                        "/fields",
                                        "The names of those that a service request is shared with. Null if none.")
                                .impersonal()
                                .nullWhenAbsent(),
                        FieldKind.ORGANIZATION,
                        value -> unlessEmpty(array(
                                value.valueStream().map(one -> one.path("name")).toList()))),
                custom(
                        int32(
                                "satisfaction",
                                "/fields",
                                "The customer's rating of a service request, 1 to 5. Null on Data Center."),
                        FieldKind.SATISFACTION,
                        RequestValues::rating));
    }

    /** A part of the value of the site's custom field of some kind. */
    private static IssueField custom(Column column, FieldKind kind, UnaryOperator<JsonNode> part) {
        return field(column)
                .derived(issue -> issue.catalog().ids(kind).stream()
                        .map(issue::field)
                        .map(part)
                        .filter(value -> !value.isMissingNode())
                        .findFirst()
                        .orElse(MissingNode.getInstance()))
                .needing(catalog -> Needs.fields(catalog.ids(kind)));
    }

    private static IssueField worklog(RecordSettings settings) {
        IssueField worklog = field(
                structs(WORKLOG, "/fields.worklog.worklogs", IssueParts.WORKLOG, "All of them. Null if spilled."));
        return settings.textFormat().isConverted()
                ? worklog.derived(issue -> array(RichText.worklogs(issue))).needing(catalog -> RichText.needs(settings))
                : worklog;
    }

    private static IssueField person(String name, String doc) {
        return field(struct(name, "/fields." + name, IssueParts.USER, doc).person());
    }

    private static IssueField richText(String name, Needs needs) {
        return field(string(name, "/fields." + name, "Rich text.").freeText())
                .derived(issue -> RichText.field(issue, name))
                .needing(catalog -> needs);
    }

    private static JsonNode array(List<JsonNode> elements) {
        return JsonNodeFactory.instance.arrayNode(elements.size()).addAll(elements);
    }

    private static JsonNode unlessEmpty(JsonNode object) {
        return object.isEmpty() ? MissingNode.getInstance() : object;
    }

    private static JsonNode text(@Nullable String text) {
        return text == null ? MissingNode.getInstance() : TextNode.valueOf(text);
    }

    private static JsonNode number(@Nullable Long number) {
        return number == null ? MissingNode.getInstance() : LongNode.valueOf(number);
    }
}
