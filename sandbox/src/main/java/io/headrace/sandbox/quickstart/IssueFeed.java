package io.headrace.sandbox.quickstart;

import io.headrace.sandbox.warehouse.Warehouse;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells how the table of issues has changed since the last look. */
public final class IssueFeed {
    private final Warehouse warehouse;
    private long issues;
    private String lastUpdate;

    public IssueFeed(Warehouse warehouse) throws SQLException {
        this.warehouse = warehouse;
        this.issues = count();
        this.lastUpdate = valueOf("coalesce(max(update_date), '-infinity')::text");
    }

    long issues() {
        return issues;
    }

    /** A line for each edited issue, and one more if the number of issues has changed. */
    public List<String> news() throws SQLException {
        List<String> lines = new ArrayList<>();
        for (Map<String, @Nullable Object> issue : warehouse.query(
                "SELECT jira_key AS name, status, summary, update_date::text AS updated FROM jira_issues"
                        + " WHERE update_date > '" + lastUpdate + "' ORDER BY update_date")) {
            lines.add("  %-12s %-14s %s"
                    .formatted(
                            TextTable.text(issue.get("name")),
                            TextTable.text(issue.get("status")),
                            TextTable.text(issue.get("summary"))));
            lastUpdate = String.valueOf(issue.get("updated"));
        }
        long before = issues;
        issues = count();
        if (issues != before) {
            lines.add(String.format(Locale.ROOT, "  %,d issues now (%+,d)", issues, issues - before));
        }
        return lines;
    }

    private long count() throws SQLException {
        return Long.parseLong(valueOf("count(*)"));
    }

    private String valueOf(String aggregate) throws SQLException {
        return String.valueOf(warehouse
                .query("SELECT " + aggregate + " AS answer FROM jira_issues")
                .get(0)
                .get("answer"));
    }
}
