package io.headrace.jira.objects;

import static io.headrace.jira.objects.Endpoint.get;
import static io.headrace.jira.table.Column.impersonal;
import static io.headrace.jira.table.Column.int64;
import static io.headrace.jira.table.Column.string;
import static io.headrace.jira.table.Column.structs;
import static io.headrace.jira.table.Column.timestamp;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.headrace.jira.json.Times;
import io.headrace.jira.table.Table;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Lists that only grow. Each has the time of its event in the column {@link #TIME}. */
public final class LogObjects {
    public static final String TIME = "time";

    // What was changed is often a user, whom the log names in plain text.
    private static final Table AUDIT_OBJECT = Table.of(
            "AuditObject",
            impersonal("type", "typeName", "Such as `PROJECT` or `USER`.").dataCenter("type"),
            string("id", "id", "Its id.").personDetail(),
            string("name", "name", "Its name.").personDetail());
    private static final Table AUDIT_CHANGE = Table.of(
            "AuditChange",
            impersonal("field", "fieldName", "What was changed.").dataCenter("key"),
            string("fromValue", "changedFrom", "The value before.")
                    .dataCenter("from")
                    .personDetail(),
            string("toValue", "changedTo", "The value after.").dataCenter("to").personDetail());

    static final List<CatalogueObject> ALL = List.of(
            CatalogueObject.of(
                    "audit",
                    "An entry of the audit log, oldest first. One that Jira shows over 15 minutes after a"
                            + " newer one is missed. Data Center's have no id, so identical ones count as one, and"
                            + " `authorId` is the user name if Jira cannot find the user.",
                    JiraList.of(
                            "entry",
                            get("/rest/api/2/auditing/record", Paging.AUDIT_OFFSET, "/records")
                                    .with("limit", 1000),
                            get("/rest/auditing/1.0/events", Paging.AUDIT_CURSOR, "/entities")
                                    .with("limit", 1000)),
                    Access.of("the Administer Jira permission, and on Cloud a paid plan", "manage:jira-configuration"),
                    impersonal("id", "id", "Jira's id; on Data Center a hash of the entry.")
                            .from((entry, parents) -> entry.has("id") ? entry.get("id") : digest(entry))
                            .key(),
                    timestamp(TIME, "created", "When it happened.")
                            .dataCenter("timestamp")
                            .required(),
                    string("summary", "summary", "What happened.")
                            .dataCenter("type.action")
                            .freeText(),
                    impersonal("category", "category", "The area of Jira.").dataCenter("type.category"),
                    string("authorId", "authorAccountId|authorKey", "Who did it. Joins `users`.")
                            .dataCenter("author.id")
                            .from(NamedUsers.keyOr(
                                    (entry, parents) -> first(entry, "/authorAccountId", "/authorKey", "/author/id")))
                            .personId(),
                    string("remoteAddress", "remoteAddress", "From which address.")
                            .dataCenter("source")
                            .personDetail(),
                    structs("objects", "associatedItems", AUDIT_OBJECT, "What it concerns, the main object first.")
                            .dataCenter("affectedObjects")
                            .from((entry, parents) -> objects(entry))
                            .inOrder(),
                    structs("changes", "changedValues", AUDIT_CHANGE, "The values changed.")
                            .inOrder()),
            CatalogueObject.of(
                    "worklog_deleted",
                    "The deletion of a worklog, anywhere on the site. Jira shows it a minute late. One that"
                            + " it shows over 15 minutes after a newer one is missed.",
                    JiraList.of("deletion", get("/rest/api/2/worklog/deleted", Paging.FEED, "/values")),
                    Access.SIGN_IN,
                    int64("worklogId", "worklogId", "The worklog's id.").key(),
                    timestamp(TIME, "updatedTime", "When it was deleted.").required()));

    private LogObjects() {}

    /** Limits a log's request to the events from a time on, and perhaps some just before. */
    public static Endpoint.Request since(Endpoint.Request log, Instant time) {
        return log.paging() == Paging.FEED
                ? log.with("since", Math.max(0, time.toEpochMilli() - 1))
                : log.with("from", time);
    }

    /** Limits a request for the audit log to the entries up to a time. */
    public static Endpoint.Request until(Endpoint.Request audit, Instant time) {
        return audit.with("to", time);
    }

    /** An audit entry's time in epoch milliseconds, or -1 if it has none. */
    public static long timeOf(JsonNode entry) {
        Instant time = Times.instant(first(entry, "/created", "/timestamp"));
        return time == null ? -1 : time.toEpochMilli();
    }

    private static JsonNode first(JsonNode entry, String... pointers) {
        return Stream.of(pointers)
                .map(entry::at)
                .filter(value -> value.isTextual() || value.isNumber())
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    private static JsonNode digest(JsonNode entry) {
        return TextNode.valueOf(
                UUID.nameUUIDFromBytes(entry.toString().getBytes(UTF_8)).toString());
    }

    private static JsonNode objects(JsonNode entry) {
        ArrayNode objects = JsonNodeFactory.instance.arrayNode();
        if (entry.hasNonNull("objectItem")) {
            objects.add(entry.get("objectItem"));
        }
        entry.path("associatedItems").forEach(objects::add);
        entry.path("affectedObjects").forEach(objects::add);
        return objects;
    }
}
