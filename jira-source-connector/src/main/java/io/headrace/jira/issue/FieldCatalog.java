package io.headrace.jira.issue;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.headrace.jira.field.CustomField;
import io.headrace.jira.field.FieldKind;
import io.headrace.jira.field.FieldNames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A site's custom fields, as of one reading of its field list. Immutable. */
public final class FieldCatalog {
    public static final FieldCatalog EMPTY = of(MissingNode.getInstance());

    private final Map<String, CustomField> byId;
    private final Map<String, List<CustomField>> byName = new HashMap<>();
    private final Map<FieldKind, List<String>> idsByKind = new EnumMap<>(FieldKind.class);

    private final Map<String, List<CustomField>> byFoldedName = new HashMap<>();
    private final List<String> usualPoints;
    private final List<String> fallbackPoints;
    private final List<String> epicLinks;

    private FieldCatalog(Map<String, CustomField> sorted, Map<String, Set<String>> foldedNames) {
        byId = new LinkedHashMap<>(sorted);
        for (CustomField field : sorted.values()) {
            byName.computeIfAbsent(String.valueOf(field.name()), name -> new ArrayList<>())
                    .add(field);
            idsByKind.computeIfAbsent(field.kind(), kind -> new ArrayList<>()).add(field.id());
            foldedNames
                    .getOrDefault(field.id(), Set.of())
                    .forEach(name -> byFoldedName
                            .computeIfAbsent(name, absent -> new ArrayList<>())
                            .add(field));
        }
        // Where a site has several spellings, the one that Jira Software creates comes first.
        usualPoints = Stream.concat(
                        named("Story Points").stream()
                                .filter(field -> field.kind() == FieldKind.NUMBER)
                                .map(CustomField::id),
                        idsNamed(FieldNames.STORY_POINTS::contains, Set.of(FieldKind.NUMBER)).stream())
                .distinct()
                .toList();
        fallbackPoints = !usualPoints.isEmpty()
                ? List.of()
                : Stream.concat(
                                idsNamed(FieldNames::suggestsStoryPoints, Set.of(FieldKind.NUMBER)).stream(),
                                idsNamed(
                                        FieldNames.STORY_POINTS::contains,
                                        Set.of(FieldKind.OPTION, FieldKind.TEXT, FieldKind.OTHER))
                                        .stream())
                        .toList();
        epicLinks = !ids(FieldKind.EPIC_LINK).isEmpty()
                ? ids(FieldKind.EPIC_LINK)
                : idsNamed(FieldNames.EPIC_LINK::contains, Set.of(FieldKind.TEXT, FieldKind.OTHER));
    }

    private List<String> idsNamed(Predicate<String> foldedName, Set<FieldKind> kinds) {
        return byFoldedName.entrySet().stream()
                .filter(entry -> foldedName.test(entry.getKey()))
                .flatMap(entry -> entry.getValue().stream())
                .filter(field -> kinds.contains(field.kind()))
                .map(CustomField::id)
                .distinct()
                .sorted()
                .toList();
    }

    /** Reads the reply to {@code GET /rest/api/2/field}. */
    public static FieldCatalog of(JsonNode fieldList) {
        Map<String, CustomField> fields = new TreeMap<>();
        Map<String, Set<String>> foldedNames = new HashMap<>();
        for (JsonNode field : fieldList) {
            String id = field.path("id").asText("");
            if (id.matches(CustomField.ID_PREFIX + "\\d+")) {
                fields.put(id, CustomField.listed(id, field));
                foldedNames.put(id, FieldNames.of(field));
            }
        }
        return new FieldCatalog(fields, foldedNames);
    }

    public Optional<CustomField> find(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    /** Names are not unique, but they are all that Data Center's history gives. Another spelling is the second choice. */
    public List<CustomField> named(String name) {
        List<CustomField> exact = byName.get(name);
        return List.copyOf(exact != null ? exact : byFoldedName.getOrDefault(FieldNames.fold(name), List.of()));
    }

    /** The fields that a change may be of: the one with its id or, where it has none, all with its name. */
    public List<CustomField> byIdOrName(@Nullable String id, String name) {
        return id == null ? named(name) : find(id).stream().toList();
    }

    /** The ids of the issue's custom fields that have a value and are not in this list, which may be out of date. */
    public Set<String> unknownFields(JsonNode issue) {
        Set<String> unknown = new TreeSet<>();
        for (Map.Entry<String, JsonNode> field : issue.path("fields").properties()) {
            if (CustomValue.isPresent(field) && !byId.containsKey(field.getKey())) {
                unknown.add(field.getKey());
            }
        }
        return unknown;
    }

    /** What an issue's sprints, epic key and story points are read from. */
    public Needs planningNeeds(RecordSettings settings) {
        return sprintNeeds().and(epicNeeds()).and(storyPointsNeeds(settings));
    }

    public Needs sprintNeeds() {
        return Needs.fields(ids(FieldKind.SPRINT));
    }

    /** The Development field is among these. */
    public Needs developmentNeeds() {
        return Needs.fields(ids(FieldKind.SELF_CHANGING));
    }

    Needs epicNeeds() {
        return Needs.fields(epicLinks).and(Needs.fields("parent", "issuetype"));
    }

    List<String> epicLinkIds() {
        return epicLinks;
    }

    /** Says which fields were recognised, for the log. */
    String describeChoice(RecordSettings settings) {
        List<String> points = storyPointsIds(settings, false);
        return "story points: " + labels(points)
                + (points.isEmpty() ? " (name the field in " + RecordSettings.STORY_POINTS_FIELDS + ")" : "")
                + "; sprints: " + labels(ids(FieldKind.SPRINT)) + "; epic link: " + labels(epicLinks) + "; rank: "
                + labels(ids(FieldKind.RANK));
    }

    private String labels(List<String> ids) {
        return ids.isEmpty()
                ? "none found"
                : ids.stream()
                        .map(id -> find(id).map(CustomField::name).orElse("unlisted") + " (" + id + ")")
                        .collect(joining(", "));
    }

    Needs storyPointsNeeds(RecordSettings settings) {
        return Needs.fields(storyPointsIds(settings, false)).and(Needs.fields("project"));
    }

    /** Cloud can have both kinds of field; team-managed projects estimate in Jira's own. */
    List<String> storyPointsIds(RecordSettings settings, boolean teamManaged) {
        if (!settings.storyPointsFields().isEmpty()) {
            return settings.storyPointsFields();
        }
        List<String> jirasOwn = ids(FieldKind.STORY_POINTS);
        return Stream.of(teamManaged ? jirasOwn : usualPoints, teamManaged ? usualPoints : jirasOwn, fallbackPoints)
                .flatMap(List::stream)
                .toList();
    }

    List<String> ids(FieldKind kind) {
        return idsByKind.getOrDefault(kind, List.of());
    }

    /** In id order. */
    Collection<CustomField> all() {
        return byId.values();
    }

    CustomField describe(String id, JsonNode value) {
        CustomField field = byId.get(id);
        return field != null ? field : CustomField.unlisted(id, value);
    }
}
