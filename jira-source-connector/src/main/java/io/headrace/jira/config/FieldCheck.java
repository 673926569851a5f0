package io.headrace.jira.config;

import io.headrace.ingest.settings.Problems;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Pager;
import io.headrace.jira.client.Refusal;
import io.headrace.jira.field.CustomField;
import io.headrace.jira.issue.RecordSettings;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Checks that the site has the custom fields that the settings name. */
record FieldCheck(Jira jira) {
    void run(RecordSettings records, Problems problems) {
        Map<String, Collection<String>> named = Map.of(
                RecordSettings.CUSTOM_FIELDS, records.customFields().named().keySet(),
                RecordSettings.STORY_POINTS_FIELDS, records.storyPointsFields(),
                RecordSettings.IGNORED_FIELDS,
                        records.ignoredFields().stream()
                                .filter(name -> name.startsWith(CustomField.ID_PREFIX))
                                .toList());
        if (named.values().stream().allMatch(Collection::isEmpty)) {
            return;
        }
        List<String> listed = fieldIds(Pager.single(""), JiraRequest.get("/rest/api/2/field"));
        named.forEach((key, ids) -> ids.stream()
                .filter(id -> !listed.contains(id) && !isUnusedField(id))
                .findFirst()
                .ifPresent(id -> problems.add(
                        key, "The account sees no field " + id + ". GET /rest/api/2/field lists the ids.")));
    }

    /** Cloud's plain list leaves out a field that is on no screen yet. */
    private boolean isUnusedField(String id) {
        try {
            JiraRequest search = JiraRequest.get("/rest/api/2/field/search").with("id", id);
            return jira.site().isCloud()
                    && fieldIds(Pager.offset("/values"), search).contains(id);
        } catch (Refusal refusal) {
            return false;
        }
    }

    private List<String> fieldIds(Pager pager, JiraRequest request) {
        return pager.readAll(jira, request, field -> BrokenReply.requireText(field, "/id"));
    }
}
