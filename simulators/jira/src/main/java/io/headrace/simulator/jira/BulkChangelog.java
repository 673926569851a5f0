package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Cloud's history of many issues at once: oldest change first, so that one issue can span pages. */
final class BulkChangelog {
    private record Entry(Issue issue, History history) {
        long[] key() {
            return new long[] {history.created().toEpochMilli(), issue.id, history.id()};
        }
    }

    private BulkChangelog() {}

    static Object page(Call call) {
        call.allowOnly("issueIdsOrKeys", "fieldIds", "maxResults", "nextPageToken");
        List<String> wanted = call.list("issueIdsOrKeys");
        List<String> fieldIds = call.list("fieldIds");
        int asked = call.count("maxResults", 1000);
        if (wanted.isEmpty() || wanted.size() > 1000 || fieldIds.size() > 10 || asked < 1 || asked > 10_000) {
            throw new Refusal(400, "Give 1 to 1000 issues, at most 10 fields, and a maxResults from 1 to 10000.");
        }
        String scope = wanted + " " + fieldIds;
        long[] position = PageToken.position(call, scope);
        List<Entry> entries = wanted.stream()
                .map(call.site.issues::resolve)
                .distinct()
                .flatMap(id ->
                        Stream.ofNullable(call.caller.seesProjects() ? call.site.issues.readable(id, true) : null))
                .flatMap(issue -> issue.histories.stream().map(history -> new Entry(issue, history)))
                .filter(entry -> !call.site.behaviour.historyEndpointsAreEmpty)
                .filter(entry -> Arrays.compare(entry.key(), position) > 0)
                .filter(entry -> fieldIds.isEmpty()
                        || entry.history().changes().stream().anyMatch(change -> fieldIds.contains(change.fieldId())))
                .sorted(Comparator.comparing(Entry::key, Arrays::compare))
                .toList();
        int delivered = PageToken.delivered(
                call, Math.min(entries.size(), Math.min(asked, call.site.limit(Limit.BULK_CHANGELOG_PAGE))));
        ChildShapes shapes = new ChildShapes(call);
        Map<Long, List<Object>> byIssue = new LinkedHashMap<>();
        for (Entry entry : entries.subList(0, delivered)) {
            byIssue.computeIfAbsent(entry.issue().id, unused -> new ArrayList<>())
                    .add(shapes.history(
                            entry.issue(),
                            entry.history(),
                            created(call, entry.history().created())));
        }
        call.lightRows += delivered;
        call.points += byIssue.size();
        Object logs = Json.each(
                byIssue.entrySet(),
                log -> object("issueId", log.getKey().toString(), "changeHistories", log.getValue()));
        long[] last = delivered == 0 ? position : entries.get(delivered - 1).key();
        return PageToken.attach(
                call, object("issueChangeLogs", logs), PageToken.next(call, scope, last, entries.size() > delivered));
    }

    private static Object created(Call call, Instant created) {
        return switch (call.site.behaviour.changelogDates()) {
            case MILLIS -> created.toEpochMilli();
            case MILLIS_AS_TEXT -> Long.toString(created.toEpochMilli());
            case SECONDS -> created.getEpochSecond();
            case TIMESTAMP -> Timestamps.of(created);
        };
    }
}
