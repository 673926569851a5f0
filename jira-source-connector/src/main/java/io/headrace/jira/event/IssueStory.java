package io.headrace.jira.event;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.history.Change;
import io.headrace.jira.history.FieldTimeline;
import io.headrace.jira.history.History;
import io.headrace.jira.issue.Family;
import io.headrace.jira.issue.IssueView;
import io.headrace.jira.issue.Needs;
import io.headrace.jira.json.Text;
import io.headrace.jira.json.Times;
import io.headrace.jira.privacy.Privacy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The events of one issue, and what the issue was like just after each. */
final class IssueStory {
    static final Needs NEEDS = Needs.fields(
                    "created", "creator", "comment", "issuetype", "priority", "status", "summary")
            .and(Needs.of(Needs.Extra.CHANGELOG));

    private final IssueView issue;
    private final Map<String, FieldTimeline> timelines = new HashMap<>();

    /** How many of the history's changes had been made by each time at which there was one. */
    private final NavigableMap<Instant, Integer> changesBy = new TreeMap<>();

    IssueStory(IssueView issue, Privacy privacy) {
        this.issue = issue;
        follow("Key", issue.key());
        follow("summary", privacy.text(Text.of(issue.field("summary"))));
        List.of("issuetype", "priority", "status")
                .forEach(field -> follow(field, Text.of(issue.field(field).path("name"))));
        issue.changes()
                .forEach(change -> Optional.ofNullable(change.created())
                        .ifPresent(time -> changesBy.put(time, change.ordinal() + 1)));
    }

    /** Oldest first. What Jira gives no date is no event. */
    List<Event> since(Instant start) {
        List<Event> events = new ArrayList<>();
        Instant created = Times.instant(issue.field("created"));
        if (created != null) {
            events.add(new Event(EventType.CREATED, created, 0, issue.field("creator"), List.of()));
        }
        for (List<Change> entry : History.entries(issue.changes())) {
            Change first = entry.get(0);
            Instant time = first.created();
            if (time != null) {
                // Old Servers give an entry no id.
                long number = Objects.requireNonNullElse(first.historyId(), (long) first.ordinal());
                events.add(new Event(EventType.UPDATED, time, number, first.author(), entry));
            }
        }
        Set<Long> seen = new HashSet<>();
        for (JsonNode comment : issue.comments()) {
            Instant time = Times.instant(comment.path("created"));
            Long id = IssueView.idOf(comment);
            if (time != null && id != null && seen.add(id)) {
                events.add(new Event(EventType.COMMENTED, time, id, comment.path("author"), List.of()));
            }
        }
        return events.stream()
                .filter(event -> !event.time().isBefore(start))
                .sorted(Event.IN_ORDER)
                .toList();
    }

    /** The event, with each followed field under its name in the history. */
    ObjectNode describe(Event event) {
        ObjectNode json = event.toJson(issue.id());
        timelines.forEach((field, timeline) -> json.put(field, valueAfter(event, timeline)));
        return json.put("projectKey", Family.projectKeyOf(json.path("Key").asText("")));
    }

    private @Nullable String valueAfter(Event event, FieldTimeline timeline) {
        if (event.type() == EventType.UPDATED) {
            return timeline.after(event.changes());
        }
        Map.Entry<Instant, Integer> made =
                event.type() == EventType.CREATED ? null : changesBy.floorEntry(event.time());
        return timeline.after(made == null ? 0 : made.getValue());
    }

    private void follow(String field, @Nullable String present) {
        timelines.put(
                field,
                new FieldTimeline(
                        issue.changes(), change -> change.isOf(field), present, Times.instant(issue.field("updated"))));
    }
}
