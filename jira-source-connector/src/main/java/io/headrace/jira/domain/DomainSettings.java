package io.headrace.jira.domain;

import io.headrace.domain.StandardStatus;
import io.headrace.domain.StandardType;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Syntax;
import io.headrace.jira.field.CustomFieldChoice;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;

/**
 * The settings of the domain streams.
 *
 * @param types standard types by issue type
 * @param statuses standard statuses by status, or by {@code type/status}
 * @param dueDateField the id of the field that holds due dates
 */
public record DomainSettings(int connectionId, Overrides types, Overrides statuses, String dueDateField) {
    private static final String CONNECTION_ID = "connection.id";
    static final String TYPES = "domain.types";
    static final String STATUSES = "domain.statuses";
    static final String DUE_DATE_FIELD = "domain.due.date.field";

    static final String JIRAS_DUE_DATE = "duedate";
    private static final Syntax<Overrides> TYPE_OVERRIDES = Overrides.syntax(StandardType.class, "Epic=REQUIREMENT");
    private static final Syntax<Overrides> STATUS_OVERRIDES = Overrides.syntax(StandardStatus.class, "Rejected=OTHER");
    private static final Syntax<String> DATE_FIELD = Syntax.of(
            "field id", id -> id.equalsIgnoreCase(JIRAS_DUE_DATE) ? JIRAS_DUE_DATE : CustomFieldChoice.fieldId(id));

    public static ConfigDef define(ConfigDef definition) {
        return SettingGroup.in(definition, "Domain layer")
                .integer(
                        CONNECTION_ID,
                        1,
                        1,
                        Integer.MAX_VALUE,
                        "Connection number",
                        "The first key part of domain ids. Give each Jira site its own before the first load."
                                + " After a change, rebuild the topics: rows under the old ids get no tombstones.")
                .optional(
                        TYPES,
                        TYPE_OVERRIDES,
                        "Standard types",
                        "Issue types that count as another standard type, such as `Epic=REQUIREMENT,"
                                + " Outage=INCIDENT`. The standard types are REQUIREMENT, BUG, INCIDENT, TASK, SUBTASK and"
                                + " OTHER. By default Story, User Story, Feature, New Feature and Improvement are"
                                + " REQUIREMENT, Defect is BUG, [System] Incident is INCIDENT, any subtask is SUBTASK, and"
                                + " other names are put in capitals. On Cloud, untranslated names count too.")
                .optional(
                        STATUSES,
                        STATUS_OVERRIDES,
                        "Standard statuses",
                        "Statuses that count differently from their category, for all issue types or for one:"
                                + " `Rejected=OTHER, Bug/Resolved=IN_PROGRESS`. The standard statuses are TODO, IN_PROGRESS,"
                                + " DONE and OTHER. It applies to the history too, by the issue's present type.")
                .defaulted(
                        DUE_DATE_FIELD,
                        DATE_FIELD,
                        JIRAS_DUE_DATE,
                        "Due date field",
                        "The id of the date field that fills `due_date` in `domain.issues`.")
                .definition();
    }

    public static DomainSettings from(AbstractConfig config) {
        return new DomainSettings(
                Syntax.WHOLE_NUMBER.get(config, CONNECTION_ID),
                TYPE_OVERRIDES.get(config, TYPES),
                STATUS_OVERRIDES.get(config, STATUSES),
                DATE_FIELD.get(config, DUE_DATE_FIELD));
    }
}
