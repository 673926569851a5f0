package io.headrace.jira.issue;

import static io.headrace.jira.table.Column.bool;
import static io.headrace.jira.table.Column.impersonal;
import static io.headrace.jira.table.Column.int32;
import static io.headrace.jira.table.Column.int64;
import static io.headrace.jira.table.Column.string;
import static io.headrace.jira.table.Column.strings;
import static io.headrace.jira.table.Column.struct;
import static io.headrace.jira.table.Column.timestamp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.headrace.jira.json.Numbers;
import io.headrace.jira.table.Column;
import io.headrace.jira.table.Table;

/** The structs inside the issue record. */
final class IssueParts {
    private static final String NAME_DOC = "The account id on Cloud, the user name on Data Center.";

    static final Column AUTHOR =
            string("author", "author", "Who made it. " + NAME_DOC).personName();
    static final Column AUTHOR_ID =
            string("authorId", "author", "The author's stable identity.").personId();
    static final Column AUTHOR_DISPLAY_NAME =
            string("authorDisplayName", "author", "The author's full name.").personDisplayName();
    private static final Column UPDATE_AUTHOR =
            string("updateAuthor", "updateAuthor", "Who last changed it.").personName();
    private static final Column CREATED = timestamp("creationDate", "created", "When it was made.");
    private static final Column UPDATED =
            timestamp("updateDate", "updated", "When it last changed.").editDate();
    private static final Column VISIBILITY = impersonal(
                    "visibility", "visibility", "Who may see it, such as `role:Developers`. Null if unrestricted.")
            .map(RestrictedParts::label);

    static final Column ATTACHMENT_ID = id("The attachment's id.");

    private static final Table AVATAR_URIS = Table.of(
            "AvatarUris",
            impersonal("size16", "16x16", "The 16-pixel image."),
            impersonal("size24", "24x24", "The 24-pixel image."),
            impersonal("size32", "32x32", "The 32-pixel image."),
            impersonal("size48", "48x48", "The 48-pixel image."));

    static final Table USER = Table.of(
            "User",
            string("name", ".", "What JQL accepts. " + NAME_DOC).personName(),
            string("displayName", ".", "The full name.").personDisplayName(),
            string("emailAddress", "emailAddress", "Often hidden on Cloud.").personDetail(),
            bool("active", "active", "False for a deactivated account.").personDetail(),
            struct("avatarUris", "avatarUrls", AVATAR_URIS, "The user's picture.")
                    .personDetail()
                    .uncounted(),
            strings("groups", "groups.items[].name", "Null, as Jira does not put groups in an issue.")
                    .nullWhenAbsent()
                    .personDetail(),
            string("timezone", "timeZone", "The zone in the user's profile.")
                    .personDetail()
                    .uncounted(),
            string("accountId", ".", "The stable identity: the account id on Cloud, the user key on Data Center.")
                    .personId());

    static final Table FIELD = Table.of(
            "Field",
            impersonal("id", "id", "Such as `customfield_10005`."),
            impersonal("name", "name", "Not unique. Null if Jira does not list the field."),
            impersonal("type", "type", "Such as `number` or `array<option>`."),
            string(
                            "value",
                            "value",
                            "The value as text: `0.25`, `2026-03-01` or `2026-03-01T09:30:00.000Z`; the name of an"
                                    + " option, user, group, version, team or request type; the key of a project or parent; a"
                                    + " satisfaction rating, on Cloud. A list is a sorted JSON array, but a cascading select has"
                                    + " its parent first and sprints are by start. Other objects are JSON with sorted keys,"
                                    + " without `self` and `avatarUrls`.")
                    .fieldValue());

    static final Table ATTACHMENT = Table.of(
            "Attachment",
            string("filename", "filename", "The name it was uploaded with.").freeText(),
            AUTHOR,
            CREATED,
            int64("size", "size", "In bytes."),
            impersonal("mimeType", "mimeType", "The media type."),
            string("contentUri", "content", "Where Jira serves the file.")
                    .freeText()
                    .uncounted(),
            ATTACHMENT_ID,
            AUTHOR_ID);

    static final Table COMMENT = Table.of(
            "Comment",
            AUTHOR,
            UPDATE_AUTHOR,
            CREATED,
            UPDATED,
            string("body", "body", "Rich text.").freeText(),
            id("The comment's id."),
            AUTHOR_ID,
            AUTHOR_DISPLAY_NAME,
            VISIBILITY,
            bool("isPublic", "jsdPublic", "False for an internal service-desk note.")
                    .dataCenter("properties")
                    .from(RestrictedParts::isPublic));

    static final Table WORKLOG = Table.of(
            "Worklog",
            AUTHOR,
            UPDATE_AUTHOR,
            timestamp("startDate", "started", "When the work began."),
            CREATED,
            UPDATED,
            string("comment", "comment", "Rich text, but never HTML.").freeText(),
            int32("minutesSpent", "timeSpentSeconds", "Rounded down.").map(IssueParts::minutes),
            id("The worklog's id."),
            AUTHOR_ID,
            VISIBILITY);

    static final Table TIME_TRACKING = Table.of(
            "TimeTracking",
            int32("originalEstimateMinutes", "originalEstimateMinutes", "The first estimate."),
            int32("remainingEstimateMinutes", "remainingEstimateMinutes", "The work thought to be left."),
            int32("timeSpentMinutes", "timeSpentMinutes", "The work logged."));

    static final Table ISSUE_REF = Table.of(
            "IssueRef",
            impersonal("key", "key", "The other issue's key."),
            string("summary", "fields.summary", "The other issue's summary.").freeText(),
            impersonal("issueType", "fields.issuetype.name", "The name of the other issue's type."),
            impersonal("status", "fields.status.name", "The name of the other issue's status."),
            int64("id", "id", "The other issue's id."));

    static final Table SPRINT = Table.of(
            "Sprint",
            int64("id", "id", "The sprint's id."),
            impersonal("name", "name", "The sprint's name."),
            impersonal("state", "state", "`future`, `active` or `closed`."),
            int64("boardId", "boardId", "The board it was created on."),
            string("goal", "goal", "The sprint's goal.").freeText(),
            timestamp("startDate", "startDate", "Null for most future sprints."),
            timestamp("endDate", "endDate", "The planned end."),
            timestamp("completeDate", "completeDate", "When it was closed."));

    static final Column LINK_PHRASE = impersonal(
                    "type", "type.inward|type.outward", "How this issue relates to the other, such as `is blocked by`.")
            .from((link, issue) -> link.path("type").path(direction(link)));
    static final Column LINK_TYPE_NAME = impersonal("typeName", "type.name", "The link type's name, such as `Blocks`.");
    static final Column LINK_DIRECTION = impersonal("direction", "inwardIssue|outwardIssue", "`inward` or `outward`.")
            .from((link, issue) -> TextNode.valueOf(direction(link)));
    static final Column LINK_ID = int64("id", "id", "The link's id, the same at both ends.");

    private IssueParts() {}

    static Table link(String site) {
        return Table.of(
                "Link",
                LINK_PHRASE,
                impersonal("link", "id", "The link's address in the REST API.")
                        .map(id -> id.isMissingNode()
                                ? id
                                : TextNode.valueOf(site + "/rest/api/2/issueLink/" + id.asText()))
                        .uncounted(),
                LINK_ID,
                LINK_TYPE_NAME,
                LINK_DIRECTION,
                int64("issueId", "inwardIssue.id|outwardIssue.id", "The other issue's id."),
                impersonal("issueKey", "inwardIssue.key|outwardIssue.key", "The other issue's key."));
    }

    private static String direction(JsonNode link) {
        return link.hasNonNull("inwardIssue") ? "inward" : "outward";
    }

    private static Column id(String doc) {
        return int64("id", "id", doc).from((element, issue) -> idOf(element));
    }

    /** Old Servers give an id only at the end of the address. */
    static JsonNode idOf(JsonNode element) {
        if (element.hasNonNull("id")) {
            return element.path("id");
        }
        String self = element.path("self").asText("");
        return TextNode.valueOf(self.substring(self.lastIndexOf('/') + 1));
    }

    private static JsonNode minutes(JsonNode seconds) {
        Long whole = Numbers.int64(seconds);
        return whole == null ? seconds : LongNode.valueOf(whole / 60);
    }
}
