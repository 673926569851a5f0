package io.headrace.jira.issue;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.json.Numbers;
import io.headrace.jira.json.Text;
import io.headrace.jira.json.Times;
import io.headrace.jira.privacy.Privacy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts an issue's history in order, and applies {@code personal.data} to its values by what each field holds. */
final class History {
    private static final Set<String> PEOPLE_FIELDS = Set.of("assignee", "reporter", "creator");
    private static final Set<String> TEXT_FIELDS =
            Set.of("summary", "description", "environment", "comment", "attachment", "remoteissuelink");
    private static final Set<String> IMPERSONAL_FIELDS = Set.of(("component,duedate,epic child,fix version,"
                    + "issueparentassociation,issuetype,key,labels,link,parent,parent issue,priority,project,"
                    + "resolution,resolutiondate,security,status,timeestimate,timeoriginalestimate,timespent,version,"
                    + "workflow,worklogid,worklogtimespent")
            .split(","));

    /** From least to most guarded. */
    private enum Holds {
        NOTHING_PERSONAL,
        NAMED_TEXT,
        TEXT,
        PEOPLE,
        /** A field that was deleted or renamed since could have held people. */
        UNKNOWN
    }

    private record Entry(
            @Nullable Instant created, @Nullable Long id, JsonNode json) {}

    private static final Comparator<Entry> OLDEST_FIRST = Comparator.comparing(
                    Entry::created, Comparator.nullsFirst(Comparator.naturalOrder()))
            .thenComparing(Entry::id, Comparator.nullsFirst(Comparator.naturalOrder()));

    private History() {}

    static List<Change> read(JsonNode histories, FieldCatalog catalog, RecordSettings settings) {
        Set<Long> ids = new HashSet<>();
        List<Entry> entries = IssueView.objects(histories).stream()
                .map(json -> new Entry(Times.instant(json.path("created")), Numbers.int64(json.path("id")), json))
                .filter(entry -> entry.id == null || ids.add(entry.id))
                .sorted(OLDEST_FIRST)
                .toList();
        List<Change> changes = new ArrayList<>();
        for (Entry entry : entries) {
            int index = 0;
            for (JsonNode item : IssueView.objects(entry.json.path("items"))) {
                Holds holds = holds(item, catalog, settings);
                Privacy privacy = settings.privacy();
                changes.add(new Change(
                        changes.size(),
                        entry.json,
                        index++,
                        Text.of(item.path("field")),
                        Text.of(item.path("fieldId")),
                        Text.of(item.path("fieldtype")),
                        value(item.path("from"), item.path("from"), holds, privacy),
                        value(item.path("fromString"), item.path("from"), holds, privacy),
                        value(item.path("to"), item.path("to"), holds, privacy),
                        value(item.path("toString"), item.path("to"), holds, privacy),
                        holds == Holds.PEOPLE));
            }
        }
        return List.copyOf(changes);
    }

    private static Holds holds(JsonNode item, FieldCatalog catalog, RecordSettings settings) {
        String name = item.path("field").asText("");
        String id = item.path("fieldId").asText("");
        if (id.startsWith(CustomField.ID_PREFIX)) {
            return catalog.find(id).map(field -> holds(field, settings)).orElse(Holds.UNKNOWN);
        }
        if (item.path("fieldtype").asText("").equals("custom")) {
            return catalog.named(name).stream()
                    .map(field -> holds(field, settings))
                    .max(Comparator.naturalOrder())
                    .orElse(Holds.UNKNOWN);
        }
        String system = name.toLowerCase(Locale.ROOT);
        if (PEOPLE_FIELDS.contains(system)) {
            return Holds.PEOPLE;
        } else if (TEXT_FIELDS.contains(system)) {
            return Holds.TEXT;
        }
        return IMPERSONAL_FIELDS.contains(system) ? Holds.NOTHING_PERSONAL : Holds.UNKNOWN;
    }

    private static Holds holds(CustomField field, RecordSettings settings) {
        if (field.namesPeople()) {
            return Holds.PEOPLE;
        } else if (!field.kind().isFreeText()) {
            return Holds.NOTHING_PERSONAL;
        }
        return settings.customFields().named().containsKey(field.id()) ? Holds.NAMED_TEXT : Holds.TEXT;
    }

    private static @Nullable String value(JsonNode node, JsonNode identity, Holds holds, Privacy privacy) {
        String text = Text.of(node);
        if (text == null || privacy.mode() == Privacy.Mode.KEEP) {
            return text;
        }
        return switch (holds) {
            case NOTHING_PERSONAL -> text;
            case NAMED_TEXT -> privacy.withoutPeople(text);
            case TEXT -> privacy.text(text);
            case PEOPLE -> privacy.mode() == Privacy.Mode.DROP ? null : pseudonyms(identity, text, privacy);
            case UNKNOWN -> null;
        };
    }

    /** Several people are logged as {@code [a, b]}. Old Servers log only the name. */
    private static String pseudonyms(JsonNode identity, String fallback, Privacy privacy) {
        String ids = identity.asText("").isEmpty() ? fallback : identity.asText();
        boolean bracketed = ids.startsWith("[") && ids.endsWith("]");
        return Arrays.stream((bracketed ? ids.substring(1, ids.length() - 1) : ids).split(","))
                .map(String::strip)
                .filter(id -> !id.isEmpty())
                .map(privacy::id)
                .collect(Collectors.joining(", ", bracketed ? "[" : "", bracketed ? "]" : ""));
    }
}
