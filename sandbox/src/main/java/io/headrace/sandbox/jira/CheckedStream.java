package io.headrace.sandbox.jira;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.simulator.jira.IssueTruth;
import io.headrace.simulator.jira.JiraSimulator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** The streams that a soak reads, each with the facts by which a record is compared with the site. */
enum CheckedStream {
    ISSUES,
    COMMENTS,
    WORKLOGS,
    ISSUE_CHANGELOGS,
    PROJECT_VERSIONS,
    PROJECT_COMPONENTS;

    String streamName() {
        return name().toLowerCase(Locale.ROOT);
    }

    Object factsOf(JsonNode record) {
        return switch (this) {
            case ISSUES -> Mirror.Facts.of(record);
            case COMMENTS -> record.path("body").asText();
            case WORKLOGS -> record.path("minutesSpent").asLong();
            case ISSUE_CHANGELOGS -> record.path("historyId").asLong();
            case PROJECT_VERSIONS, PROJECT_COMPONENTS -> record.path("name").asText();
        };
    }

    /** The facts of each row that the site has now, by key. */
    Map<List<Long>, Object> truth(JiraSimulator jira) {
        Map<List<Long>, Object> rows = new HashMap<>();
        if (this == PROJECT_VERSIONS || this == PROJECT_COMPONENTS) {
            jira.objects()
                    .rows(streamName())
                    .forEach(row ->
                            rows.put(row.key().stream().map(Long::valueOf).toList(), row.label()));
        } else {
            jira.truth().issues().forEach(issue -> addRowsOf(issue, rows));
        }
        return rows;
    }

    private void addRowsOf(IssueTruth issue, Map<List<Long>, Object> rows) {
        long id = issue.id();
        if (this == ISSUES) {
            rows.put(List.of(id), Mirror.Facts.of(issue));
        } else if (this == COMMENTS) {
            issue.comments().forEach(comment -> rows.put(List.of(id, comment.id()), comment.body()));
        } else if (this == WORKLOGS) {
            issue.worklogs().forEach(worklog -> rows.put(List.of(id, worklog.id()), worklog.seconds() / 60));
        } else {
            AtomicLong ordinal = new AtomicLong();
            issue.histories()
                    .forEach(history -> history.changes()
                            .forEach(change -> rows.put(List.of(id, ordinal.getAndIncrement()), history.id())));
        }
    }
}
