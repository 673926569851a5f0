package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The built-in fields that the simulator fills. The element type is empty unless the field is an array. */
record SystemField(String id, String name, String type, String items) {
    static final List<SystemField> ALL = Stream.of(
                    "summary,Summary,string,",
                    "description,Description,string,",
                    "environment,Environment,string,",
                    "project,Project,project,",
                    "issuetype,Issue Type,issuetype,",
                    "status,Status,status,",
                    "priority,Priority,priority,",
                    "resolution,Resolution,resolution,",
                    "security,Security Level,securitylevel,",
                    "reporter,Reporter,user,",
                    "creator,Creator,user,",
                    "assignee,Assignee,user,",
                    "created,Created,datetime,",
                    "updated,Updated,datetime,",
                    "resolutiondate,Resolved,datetime,",
                    "duedate,Due date,date,",
                    "lastViewed,Last Viewed,datetime,",
                    "labels,Labels,array,string",
                    "components,Components,array,component",
                    "fixVersions,Fix versions,array,version",
                    "versions,Affects versions,array,version",
                    "parent,Parent,,",
                    "subtasks,Sub-tasks,array,issuelinks",
                    "issuelinks,Linked Issues,array,issuelinks",
                    "votes,Votes,votes,",
                    "watches,Watchers,watches,",
                    "timespent,Time Spent,number,",
                    "timeestimate,Remaining Estimate,number,",
                    "timeoriginalestimate,Original estimate,number,",
                    "workratio,Work Ratio,number,",
                    "timetracking,Time tracking,timetracking,",
                    "attachment,Attachment,array,attachment",
                    "comment,Comment,comments-page,",
                    "worklog,Log Work,array,worklog")
            .map(line -> line.split(",", -1))
            .map(parts -> new SystemField(parts[0], parts[1], parts[2], parts[3]))
            .toList();

    private static final Set<String> NOT_NAVIGABLE = Set.of("comment", "worklog", "attachment", "timetracking");

    static boolean isNavigable(String id) {
        return !NOT_NAVIGABLE.contains(id);
    }

    static boolean isAvailable(String id, Behaviour behaviour) {
        return switch (id) {
            case "votes" -> behaviour.has(Feature.VOTING);
            case "watches" -> behaviour.has(Feature.WATCHING);
            case "issuelinks" -> behaviour.has(Feature.LINKING);
            case "worklog", "timetracking", "timespent", "timeestimate", "timeoriginalestimate", "workratio" ->
                behaviour.has(Feature.TIME_TRACKING);
            default -> true;
        };
    }

    @Nullable
    Object schema() {
        return type.isEmpty() ? null : object("type", type, "items", items.isEmpty() ? null : items, "system", id);
    }
}
