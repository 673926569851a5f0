package io.headrace.jira.servicedesk;

import static io.headrace.jira.table.Column.bool;
import static io.headrace.jira.table.Column.impersonal;
import static io.headrace.jira.table.Column.int64;
import static io.headrace.jira.table.Column.string;
import static io.headrace.jira.table.Column.structs;
import static io.headrace.jira.table.Column.timestamp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.field.Clocks;
import io.headrace.jira.field.CustomField;
import io.headrace.jira.issue.ChildStream;
import io.headrace.jira.issue.IssueList;
import io.headrace.jira.issue.IssueView;
import io.headrace.jira.issue.Needs;
import io.headrace.jira.issue.OwnedStream;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.json.Elements;
import io.headrace.jira.table.Column;
import io.headrace.jira.table.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Struct;

/**
 * The streams of a request's SLAs and approvals. Their fields are known by their values, since each new SLA is a new
 * field, which has values before the field list is read again.
 */
public final class RequestStreams {
    static final String SLAS = "issue_slas";

    private static final Needs NEEDS = Needs.of(Needs.Extra.CUSTOM_FIELDS);

    private static final Table SLA = ChildStream.table(
            "IssueSlaRow",
            List.of(
                    impersonal("fieldId", "fieldId", "The SLA's field. Joins to `fields.id`.")
                            .key(),
                    int64("cycle", "cycle", "The cycle's place among those of its SLA, from 0.")
                            .key(),
                    impersonal("name", "name", "The SLA's name."),
                    bool("ongoing", "ongoing", "Whether the cycle has not stopped yet."),
                    bool("breached", "breached", "Whether it has missed its goal."),
                    bool("paused", "paused", "Whether it is ongoing, with its clock paused."),
                    time("startDate", "startTime", "When it started."),
                    time("stopDate", "stopTime", "When it stopped."),
                    time(
                            "breachDate",
                            "breachTime",
                            "When the goal is, or would have been, missed. Null while paused."),
                    int64("goalMillis", "goalDuration.millis", "The working time allowed."),
                    int64("elapsedMillis", "elapsedTime.millis", "The working time taken. Null while ongoing.")));

    private static final Table APPROVER = Table.of(
            "Approver",
            string("id", "approver", "The account id on Cloud, the user key on Data Center.")
                    .personId(),
            string("displayName", "approver", "The full name.").personDisplayName(),
            impersonal("decision", "approverDecision", "`approved`, `declined` or `pending`."));

    private static final Table APPROVAL = ChildStream.table(
            "IssueApprovalRow",
            List.of(
                    int64("approvalId", "id", "The approval's id.").key(),
                    impersonal("name", "name", "The name of the step that asks for it."),
                    impersonal("decision", "finalDecision", "`approved`, `declined` or `pending`."),
                    time("creationDate", "createdDate", "When it was asked for."),
                    time("completionDate", "completedDate", "When it was decided."),
                    structs("approvers", "approvers", APPROVER, "Who was asked, and what each answered.")));

    private RequestStreams() {}

    public static List<OwnedStream> all(RecordSettings settings) {
        return List.of(
                new ChildStream(
                        "issue_approvals",
                        "An approval that a service request needs or has had.",
                        new IssueList(NEEDS, RequestStreams::approvals),
                        APPROVAL,
                        settings),
                new ChildStream(
                        SLAS,
                        "One cycle of an SLA on a service request, without its running clock.",
                        new IssueList(NEEDS, RequestStreams::cycles),
                        SLA,
                        settings));
    }

    /** When the cycle in a row of {@link #SLAS} will be breached, unless it is over, paused or breached already. */
    static Optional<Instant> deadline(Struct cycle) {
        boolean running = cycle.getBoolean("ongoing") && !Boolean.TRUE.equals(cycle.get("breached"));
        return running && cycle.get("breachDate") instanceof Date date
                ? Optional.of(date.toInstant())
                : Optional.empty();
    }

    /** Service Management writes each time in several forms, of which {@code iso8601} alone lacks the milliseconds. */
    private static Column time(String name, String path, String doc) {
        return timestamp(name, path, doc)
                .map(time -> !time.isObject()
                        ? time
                        : Stream.of("epochMillis", "jira", "iso8601")
                                .filter(time::hasNonNull)
                                .findFirst()
                                .map(time::get)
                                .orElse(MissingNode.getInstance()));
    }

    private static List<JsonNode> approvals(IssueView issue) {
        return customFields(issue)
                .flatMap(field -> Elements.objects(field.getValue()).stream())
                .filter(element -> element.has("finalDecision"))
                .toList();
    }

    /** The ongoing cycle comes last, so it keeps its key when it stops. */
    private static List<JsonNode> cycles(IssueView issue) {
        List<JsonNode> all = new ArrayList<>();
        customFields(issue).forEach(field -> {
            JsonNode sla = field.getValue();
            List<JsonNode> cycles = new ArrayList<>(Elements.objects(sla.path("completedCycles")));
            int completed = cycles.size();
            if (sla.path("ongoingCycle").isObject()) {
                cycles.add(sla.get("ongoingCycle"));
            }
            for (int i = 0; i < cycles.size(); i++) {
                all.add(withoutClocks(cycles.get(i), i == completed)
                        .put("fieldId", field.getKey())
                        .put("cycle", i)
                        .set("name", sla.path("name")));
            }
        });
        return all;
    }

    private static ObjectNode withoutClocks(JsonNode cycle, boolean ongoing) {
        ObjectNode still =
                JsonNodeFactory.instance.objectNode().setAll((ObjectNode) (ongoing ? Clocks.without(cycle) : cycle));
        return still.put("ongoing", ongoing)
                .put("paused", ongoing && cycle.path("paused").asBoolean());
    }

    private static Stream<Map.Entry<String, JsonNode>> customFields(IssueView issue) {
        return issue.json()
                .path("fields")
                .propertyStream()
                .filter(field -> field.getKey().startsWith(CustomField.ID_PREFIX))
                .sorted(Map.Entry.comparingByKey());
    }
}
