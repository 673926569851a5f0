package io.headrace.jira.objects;

import static io.headrace.jira.table.Column.impersonal;
import static io.headrace.jira.table.Column.int64;
import static io.headrace.jira.table.Column.string;

import io.headrace.jira.table.Column;

/** Columns that many objects have. */
final class CommonColumns {
    static final Column ID = int64("id", "id", "Jira's id.").key();
    static final Column NAME = impersonal("name", "name", "The name.");
    static final Column DESCRIPTION =
            string("description", "description", "The description.").freeText();
    static final Column ICON_URL =
            impersonal("iconUrl", "iconUrl", "The icon's address.").uncounted();
    static final Column SCOPE_PROJECT_ID = int64(
                    "projectId",
                    "scope.project.id",
                    "The team-managed project that it belongs to; null if it is shared.")
            .cloudOnly();

    private CommonColumns() {}

    static Column personId(String role) {
        return string(role + "Id", role, "The " + role + "'s account id or user key.")
                .personId();
    }

    static Column personDisplayName(String role) {
        return string(role + "DisplayName", role, "The " + role + "'s display name.")
                .personDisplayName();
    }
}
