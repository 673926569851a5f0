package io.headrace.jira.history;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.field.CustomField;
import io.headrace.jira.json.Elements;
import io.headrace.jira.json.Numbers;
import io.headrace.jira.json.Text;
import io.headrace.jira.json.Times;
import io.headrace.jira.privacy.Privacy;
import io.headrace.jira.privacy.PrivacyClass;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts an issue's history in order, and masks each change by the privacy class of its field. */
public final class History {
    /** By their names in the history, in lower case. Any other field is {@link PrivacyClass#UNDECLARED}. */
    private static final Map<String, PrivacyClass> SYSTEM_FIELDS = byName(Map.of(
            PrivacyClass.PERSON_ID,
            "assignee,reporter,creator",
            PrivacyClass.FREE_TEXT,
            "summary,description,environment,comment,attachment,remoteissuelink",
            PrivacyClass.NONE,
            "component,duedate,epic child,fix version,issueparentassociation,issuetype,key,labels,link,parent,"
                    + "parent issue,priority,project,resolution,resolutiondate,security,status,timeestimate,"
                    + "timeoriginalestimate,timespent,version,workflow,worklogid,worklogtimespent"));

    /** Logged as custom fields, though no field list need have them. They hold issue keys, ranks and sprints. */
    private static final Set<String> JIRA_SOFTWARE_LINKS =
            Set.of("Epic Child", "Epic Link", "Parent Link", "Rank", "Sprint");

    private static final Comparator<Edit> OLDEST_FIRST = Comparator.comparing(
                    Edit::created, Comparator.nullsFirst(Comparator.naturalOrder()))
            .thenComparing(Edit::id, Comparator.nullsFirst(Comparator.naturalOrder()));

    /** What the site's field list says of the custom fields in a history. */
    @FunctionalInterface
    public interface CustomFieldClasses {
        /** The class of the field with this id or, without an id, of each field with this name. */
        List<PrivacyClass> of(@Nullable String id, String name);
    }

    /** One entry of the history, which holds a change for each field that was edited. */
    private record Edit(@Nullable Instant created, @Nullable Long id, JsonNode json) {}

    private History() {}

    /** The changes in an issue's {@code changelog.histories}, oldest first. An entry that is repeated counts once. */
    public static List<Change> read(
            JsonNode histories,
            CustomFieldClasses customFields,
            Function<String, Optional<String>> customIdByName,
            Privacy privacy) {
        Set<Long> ids = new HashSet<>();
        List<Edit> edits = Elements.objects(histories).stream()
                .map(json -> new Edit(Times.instant(json.path("created")), Numbers.int64(json.path("id")), json))
                .filter(edit -> edit.id == null || ids.add(edit.id))
                .sorted(OLDEST_FIRST)
                .toList();
        List<Change> changes = new ArrayList<>();
        for (Edit edit : edits) {
            int index = 0;
            for (JsonNode item : Elements.objects(edit.json.path("items"))) {
                PrivacyClass declared = classOf(item, customFields);
                changes.add(new Change(
                        changes.size(),
                        edit.json,
                        edit.created,
                        index++,
                        Text.of(item.path("field")),
                        fieldIdOf(item, customIdByName),
                        Text.of(item.path("fieldId")),
                        Text.of(item.path("fieldtype")),
                        masked(item.path("from"), item.path("from"), declared, privacy),
                        masked(item.path("fromString"), item.path("from"), declared, privacy),
                        masked(item.path("to"), item.path("to"), declared, privacy),
                        masked(item.path("toString"), item.path("to"), declared, privacy),
                        declared.readsUserObjects()));
            }
        }
        return List.copyOf(changes);
    }

    /** Groups the changes that {@link #read} gives by the entries that hold them. */
    public static List<List<Change>> entries(List<Change> changes) {
        return List.copyOf(changes.stream()
                .collect(groupingBy(change -> change.ordinal() - change.item(), TreeMap::new, toList()))
                .values());
    }

    /** Data Center logs only the field's name. */
    private static @Nullable String fieldIdOf(JsonNode item, Function<String, Optional<String>> customIdByName) {
        String id = Text.of(item.path("fieldId"));
        String name = Text.of(item.path("field"));
        if (id != null || name == null) {
            return id;
        }
        return item.path("fieldtype").asText("").equals("custom")
                ? customIdByName.apply(name).orElse(null)
                : SystemField.loggedId(name);
    }

    /** Of custom fields that share a name, the most guarded counts. One that is gone could have held anything. */
    private static PrivacyClass classOf(JsonNode item, CustomFieldClasses customFields) {
        String name = item.path("field").asText("");
        String id = item.path("fieldId").asText("");
        boolean hasCustomId = id.startsWith(CustomField.ID_PREFIX);
        if (hasCustomId || item.path("fieldtype").asText("").equals("custom")) {
            return customFields.of(hasCustomId ? id : null, name).stream()
                    .max(Comparator.naturalOrder())
                    .orElse(JIRA_SOFTWARE_LINKS.contains(name) ? PrivacyClass.NONE : PrivacyClass.UNDECLARED);
        }
        return SYSTEM_FIELDS.getOrDefault(name.toLowerCase(Locale.ROOT), PrivacyClass.UNDECLARED);
    }

    private static @Nullable String masked(JsonNode value, JsonNode valueId, PrivacyClass declared, Privacy privacy) {
        String text = Text.of(value);
        if (text != null && declared.readsUserObjects() && privacy.mode() == Privacy.Mode.PSEUDONYMIZE) {
            // A name takes the pseudonym of its id. Old Servers log only the name.
            return pseudonyms(valueId.asText("").isEmpty() ? text : valueId.asText(), privacy);
        }
        // An app's field may hold people too. Then its text is the name of whoever the id is.
        String id = Text.of(valueId);
        return declared.mask(text != null && privacy.findsPeople(id) ? id : text, privacy);
    }

    /** Several people are logged as {@code [a, b]}. */
    private static String pseudonyms(String ids, Privacy privacy) {
        boolean bracketed = ids.startsWith("[") && ids.endsWith("]");
        return Arrays.stream((bracketed ? ids.substring(1, ids.length() - 1) : ids).split(","))
                .map(String::strip)
                .filter(id -> !id.isEmpty())
                .map(privacy::id)
                .collect(Collectors.joining(", ", bracketed ? "[" : "", bracketed ? "]" : ""));
    }

    private static Map<String, PrivacyClass> byName(Map<PrivacyClass, String> namesByClass) {
        Map<String, PrivacyClass> classes = new HashMap<>();
        namesByClass.forEach(
                (declared, names) -> List.of(names.split(",")).forEach(name -> classes.put(name, declared)));
        return Map.copyOf(classes);
    }
}
