package io.headrace.simulator.jira;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An issue as the account would see it now, with no lag and no caps. People are user numbers (see {@link People}),
 * negative for nobody; a parent of 0 is none. Of a recorded issue, only the scalars are filled.
 */
public record IssueTruth(
        long id,
        String key,
        String projectKey,
        String summary,
        @Nullable String description,
        String type,
        String status,
        @Nullable String priority,
        @Nullable String resolution,
        @Nullable String securityLevel,
        long reporter,
        long assignee,
        Instant created,
        Instant updated,
        @Nullable Instant resolved,
        List<String> labels,
        List<Item> components,
        List<Item> fixVersions,
        List<Item> affectedVersions,
        List<Item> sprints,
        long parent,
        List<Long> subtasks,
        List<Comment> comments,
        List<Worklog> worklogs,
        List<History> histories,
        List<Link> links,
        List<Attachment> attachments,
        List<Long> voters,
        List<Long> watchers,
        List<Integer> transitions) {}
