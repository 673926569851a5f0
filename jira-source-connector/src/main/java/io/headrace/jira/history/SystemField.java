package io.headrace.jira.history;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.json.Text;
import io.headrace.jira.privacy.Privacy;
import io.headrace.jira.privacy.PrivacyClass;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of Jira's own fields that has periods.
 *
 * @param id its key in an issue's fields
 * @param loggedAs its names in a history
 */
public record SystemField(String id, Notation notation, List<String> loggedAs) {

    public static final String PARENT = "parent";
    public static final String KEY = "issuekey";

    public static final List<SystemField> ALL = List.of(
            of("status", Notation.STATUS),
            of("priority", Notation.REFERENCE),
            of("resolution", Notation.REFERENCE),
            of("issuetype", Notation.REFERENCE),
            of("project", Notation.REFERENCE),
            of("security", Notation.REFERENCE),
            of("assignee", Notation.REFERENCE),
            of("reporter", Notation.REFERENCE),
            of("creator", Notation.REFERENCE),
            of("summary", Notation.TEXT),
            of("timeestimate", Notation.DURATION),
            of("timeoriginalestimate", Notation.DURATION),
            of("timespent", Notation.DURATION),
            of("duedate", Notation.DAY),
            of("labels", Notation.WORDS),
            new SystemField("components", Notation.ELEMENT, List.of("Component")),
            new SystemField("fixVersions", Notation.ELEMENT, List.of("Fix Version")),
            new SystemField("versions", Notation.ELEMENT, List.of("Version")),
            new SystemField("attachment", Notation.ELEMENT, List.of("Attachment")),
            new SystemField("issuelinks", Notation.LINK, List.of("Link")),
            new SystemField(PARENT, Notation.ISSUE, List.of("Parent", "Parent Issue", "IssueParentAssociation")),
            new SystemField(KEY, Notation.TEXT, List.of("Key")));

    private static final Map<String, SystemField> BY_NAME = ALL.stream()
            .flatMap(field -> field.loggedAs.stream().map(name -> Map.entry(name.toLowerCase(Locale.ROOT), field)))
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));

    /** Cloud logs these without an id, so Data Center's get none either. */
    private static final Set<String> LOGGED_WITHOUT_ID = Set.of("issuelinks", PARENT, KEY);

    private static final Set<String> WITHOUT_PERIODS = Set.of("description", "environment", "resolutiondate");

    private static SystemField of(String id, Notation notation) {
        return new SystemField(id, notation, List.of(id));
    }

    /** The field that a history calls by this name. */
    public static Optional<SystemField> named(@Nullable String name) {
        return Optional.ofNullable(name == null ? null : BY_NAME.get(name.toLowerCase(Locale.ROOT)));
    }

    /** The {@code fieldId} that Cloud logs beside this name. */
    static @Nullable String loggedId(String name) {
        return WITHOUT_PERIODS.contains(name)
                ? name
                : named(name)
                        .map(SystemField::id)
                        .filter(id -> !LOGGED_WITHOUT_ID.contains(id))
                        .orElse(null);
    }

    /** The field's elements in an issue, masked as its changes are. */
    public List<Value> valuesIn(JsonNode field, Privacy privacy) {
        return (field.isArray() ? field.valueStream() : Stream.of(field))
                .flatMap(element -> valueOf(element, privacy).stream())
                .toList();
    }

    private List<Value> valueOf(JsonNode element, Privacy privacy) {
        Function<JsonNode, @Nullable String> plain = node -> PrivacyClass.NONE.text(node, privacy);
        return switch (id) {
            case "assignee", "reporter", "creator" -> Value.of(privacy.idOf(element), privacy.displayNameOf(element));
            case "summary" -> Value.of(null, privacy.text(Text.of(element)));
            case "attachment" ->
                Value.of(privacy.text(Text.of(element.path("id"))), privacy.text(Text.of(element.path("filename"))));
            case "issuelinks" -> {
                String direction = element.hasNonNull("inwardIssue") ? "inward" : "outward";
                String key = plain.apply(element.path(direction + "Issue").path("key"));
                yield key == null
                        ? List.of()
                        : Value.of(key, plain.apply(element.path("type").path(direction)) + " " + key);
            }
            default ->
                element.isObject()
                        ? Value.of(
                                plain.apply(element.path("id")),
                                plain.apply(element.path(id.equals(PARENT) ? "key" : "name")))
                        : Value.of(null, plain.apply(element));
        };
    }
}
