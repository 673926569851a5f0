package io.headrace.jira.issue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.headrace.jira.field.Clocks;
import io.headrace.jira.field.CustomField;
import io.headrace.jira.field.FieldKind;
import io.headrace.jira.field.RequestValues;
import io.headrace.jira.field.SprintField;
import io.headrace.jira.history.Notation;
import io.headrace.jira.json.Numbers;
import io.headrace.jira.json.Text;
import io.headrace.jira.json.Times;
import io.headrace.jira.privacy.People;
import io.headrace.jira.privacy.Privacy;
import io.headrace.jira.privacy.PrivacyClass;
import io.headrace.jira.table.Reading;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Renders one issue's custom fields as text, each masked by the privacy class of its {@link FieldKind}. */
final class CustomValues {

    private final IssueView issue;
    private final Privacy privacy;
    private final Reading reading;

    private CustomValues(IssueView issue, Reading reading) {
        this.issue = issue;
        this.reading = reading;
        privacy = issue.privacy();
    }

    /** A single value or one element of a list, and the id of what it refers to. */
    record Element(@Nullable String id, CustomValue value) {}

    /** The elements of each custom field that has a value. */
    static List<List<Element>> elementsOf(IssueView issue) {
        CustomValues renderer = new CustomValues(issue, issue.newReading());
        return issue.json()
                .path("fields")
                .propertyStream()
                .filter(CustomValue::isPresent)
                .sorted(Map.Entry.comparingByKey())
                .map(entry ->
                        renderer.elements(issue.catalog().describe(entry.getKey(), entry.getValue()), entry.getValue()))
                .toList();
    }

    /** The elements of one field that has a value. */
    static List<Element> elementsOf(IssueView issue, CustomField field) {
        return new CustomValues(issue, issue.newReading()).elements(field, issue.field(field.id()));
    }

    /** The values of the wanted field ids, in id order. */
    static List<CustomValue> of(IssueView issue, Predicate<String> wanted, Reading reading) {
        CustomValues renderer = new CustomValues(issue, reading);
        List<CustomValue> values = new ArrayList<>();
        for (Map.Entry<String, JsonNode> entry : issue.json().path("fields").properties()) {
            if (CustomValue.isPresent(entry) && wanted.test(entry.getKey())) {
                CustomValue value = renderer.renderAndCount(
                        issue.catalog().describe(entry.getKey(), entry.getValue()), entry.getValue());
                if (value != null) {
                    values.add(value);
                }
            }
        }
        values.sort(Comparator.comparing(value -> value.field().id()));
        return values;
    }

    /** Lists that have no order of their own are sorted, since Jira's order varies. */
    private List<Element> elements(CustomField field, JsonNode value) {
        PrivacyClass declared = field.kind().privacyClass();
        if (field.kind() == FieldKind.SPRINT) {
            return SprintField.read(List.of(value)).stream()
                    .flatMap(sprint -> element(field, sprint, declared.text(sprint.path("name"), privacy)))
                    .toList();
        } else if (field.kind() == FieldKind.CASCADING_OPTION && value.has("value")) {
            return Stream.of(value, value.path("child"))
                    .flatMap(level -> element(field, level, declared.text(level.path("value"), privacy)))
                    .toList();
        }
        return (value.isArray() ? value.valueStream() : Stream.of(value))
                .flatMap(part -> Stream.ofNullable(renderAndCount(field, part))
                        .flatMap(rendered -> rendered.displayNames() == null
                                ? Stream.of(new Element(idOf(field, part), rendered))
                                : element(field, part, rendered.displayNames().get(0))))
                .sorted(Comparator.comparing((Element element) -> element.value.text(), Text.BY_CODE_POINT)
                        .thenComparing(element -> String.valueOf(element.id)))
                .toList();
    }

    private Stream<Element> element(CustomField field, JsonNode part, @Nullable String text) {
        return text == null
                ? Stream.empty()
                : Stream.of(new Element(idOf(field, part), new CustomValue(field, text, null, null, text)));
    }

    private @Nullable String idOf(CustomField field, JsonNode part) {
        return switch (field.kind()) {
            case USER -> PrivacyClass.PERSON_ID.text(part, privacy);
            case OPTION, CASCADING_OPTION, SPRINT, PROJECT, NAMED, ORGANIZATION ->
                PrivacyClass.NONE.text(part.path(part.has("groupId") ? "groupId" : "id"), privacy);
            case REQUEST_TYPE ->
                PrivacyClass.NONE.text(RequestValues.requestType(part).path("id"), privacy);
            case PARENT_LINK -> PrivacyClass.NONE.text(part.at("/data/id"), privacy);
            default -> null;
        };
    }

    /** Renders a value, and decides what of it counts as a change. */
    private @Nullable CustomValue renderAndCount(CustomField field, JsonNode json) {
        CustomValue value = render(field, json);
        if (value == null) {
            return null;
        }
        return switch (field.kind()) {
            case RANK -> value.counting(null);
            case SELF_CHANGING -> value.counting(Clocks.developmentState(value.text()));
            case TEXT, SLA, OTHER -> {
                JsonNode still = Clocks.without(json);
                CustomValue compared = still.equals(json) ? value : render(field, still);
                yield value.counting(compared == null ? null : compared.text());
            }
            default -> value;
        };
    }

    private @Nullable CustomValue render(CustomField field, JsonNode value) {
        PrivacyClass declared = field.kind().privacyClass();
        if (field.kind() == FieldKind.USER) {
            return people(field, value);
        } else if (field.kind() == FieldKind.SPRINT) {
            return list(
                    field,
                    SprintField.read(List.of(value)).stream()
                            .map(sprint -> declared.text(sprint.path("name"), privacy)));
        } else if (field.kind() == FieldKind.CASCADING_OPTION && value.has("value")) {
            return list(
                    field,
                    Stream.of(value, value.path("child")).map(level -> declared.text(level.path("value"), privacy)));
        } else if (value.isArray()) {
            return list(
                    field,
                    value.valueStream()
                            .map(element -> text(field, element))
                            .filter(Objects::nonNull)
                            .sorted(Text.BY_CODE_POINT));
        }
        String text = text(field, field.kind() == FieldKind.MULTILINE_TEXT ? RichText.field(issue, field.id()) : value);
        if (text == null) {
            return null;
        }
        return new CustomValue(field, text, null, null, text);
    }

    private @Nullable CustomValue people(CustomField field, JsonNode value) {
        List<Map.Entry<String, String>> people = new ArrayList<>();
        for (JsonNode user : value.isArray() ? value : List.of(value)) {
            String name = field.kind().privacyClass().text(user, privacy);
            if (name != null) {
                people.add(Map.entry(
                        name, Objects.requireNonNullElse(PrivacyClass.PERSON_DISPLAY_NAME.text(user, privacy), name)));
            }
        }
        if (people.isEmpty()) {
            return null;
        }
        people.sort(Map.Entry.comparingByKey(Text.BY_CODE_POINT));
        List<String> names = people.stream().map(Map.Entry::getKey).toList();
        String text = value.isArray() ? array(names).toString() : names.get(0);
        return new CustomValue(
                field, text, names, people.stream().map(Map.Entry::getValue).toList(), text);
    }

    private static @Nullable CustomValue list(CustomField field, Stream<@Nullable String> rendered) {
        List<String> elements = rendered.filter(Objects::nonNull).toList();
        if (elements.isEmpty()) {
            return null;
        }
        String text = array(elements).toString();
        return new CustomValue(field, text, elements, null, text);
    }

    /** A single value, or one element of a list. */
    private @Nullable String text(CustomField field, JsonNode value) {
        if (value.isNumber() && field.kind() != FieldKind.DATE_TIME) {
            return decimal(value);
        }
        PrivacyClass declared = field.kind().privacyClass();
        if (declared.readsUserObjects() && People.isUser(value)) {
            return declared.text(value, privacy);
        }
        String text = switch (field.kind()) {
            case NUMBER, STORY_POINTS -> Numbers.float64(value) == null ? null : decimal(value);
            case DATE -> day(field, value);
            case DATE_TIME -> time(field, value);
            case OPTION, CASCADING_OPTION -> Text.of(value.path("value"));
            case REQUEST_TYPE -> Text.of(RequestValues.requestType(value).path("name"));
            case SATISFACTION -> Text.of(RequestValues.rating(value));
            case NAMED, ORGANIZATION -> Text.of(value.isObject() ? value.path("name") : value);
            case PROJECT -> Text.of(value.path("key"));
            case PARENT_LINK -> Text.of(value.isObject() ? value.path("data").path("key") : value);
            case LABEL, EPIC_LINK, RANK, USER_TEXT -> Text.of(value);

            case TEXT, MULTILINE_TEXT, USER, SPRINT, SELF_CHANGING, SLA, OTHER -> null;
        };
        boolean fitsKind = text != null
                || field.kind() == FieldKind.PARENT_LINK
                || field.kind() == FieldKind.SATISFACTION
                || field.kind() == FieldKind.USER_TEXT;
        return fitsKind ? declared.mask(text, privacy) : freeText(field, value);
    }

    private @Nullable String freeText(CustomField field, JsonNode value) {
        PrivacyClass textClass = field.textClass(issue.settings().customFields());
        if (textClass.hides(privacy)) {
            return null;
        }
        boolean isText = !value.isContainerNode() || Text.isDocument(value);
        return isText
                ? textClass.text(value, privacy)
                : canonical(privacy.jsonWithoutPeople(value)).toString();
    }

    /** An app's JSON with sorted keys, and without its links to itself and to avatars. */
    private JsonNode canonical(JsonNode value) {
        if (value.isTextual()) {
            return TextNode.valueOf(Objects.requireNonNullElse(Text.of(value), ""));
        } else if (value.isArray()) {
            return JsonNodeFactory.instance
                    .arrayNode()
                    .addAll(value.valueStream().map(this::canonical).toList());
        } else if (!value.isObject()) {
            return value;
        }
        Map<String, JsonNode> sorted = new TreeMap<>(Text.BY_CODE_POINT);
        value.forEachEntry((name, child) -> {
            if (!name.equals("self") && !name.equals("avatarUrls")) {
                sorted.put(name, canonical(child));
            }
        });
        return new ObjectNode(JsonNodeFactory.instance, sorted);
    }

    private @Nullable String day(CustomField field, JsonNode value) {
        LocalDate day = Times.day(value);
        return day == null ? invalid(field, value) : day.toString();
    }

    private @Nullable String time(CustomField field, JsonNode value) {
        Instant time = Times.instant(value);
        return time == null ? invalid(field, value) : Notation.spell(time);
    }

    /** Warns, and answers null so that the value is treated as free text. */
    private @Nullable String invalid(CustomField field, JsonNode value) {
        reading.invalid(field.id(), value);
        return null;
    }

    private static String decimal(JsonNode number) {
        boolean plain = number.isIntegralNumber() || Numbers.float64(number) == null;
        return plain
                ? number.asText()
                : new BigDecimal(number.asText()).stripTrailingZeros().toPlainString();
    }

    static ArrayNode array(List<String> texts) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode(texts.size());
        texts.forEach(array::add);
        return array;
    }
}
