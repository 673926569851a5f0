package io.headrace.simulator.jira;

import static io.headrace.simulator.jira.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of custom fields. A generated one depends only on the issue, the field and the field's present type. */
final class CustomValues {
    static final String PREFIX = "customfield_";

    private CustomValues() {}

    /** The number in a custom field's id, or 0 for any other text. */
    static long number(String fieldId) {
        return fieldId.matches("customfield_\\d{1,9}") ? Long.parseLong(fieldId.substring(PREFIX.length())) : 0;
    }

    static @Nullable Object of(SiteState site, Shapes shapes, Issue issue, Item field) {
        FieldType type = FieldType.of(field);
        int filledOneIn = (int) field.number("filledOneIn");
        boolean filled =
                issue.generated && filledOneIn > 0 && site.workload.pick(issue.id, -field.id(), filledOneIn) == 0;
        if (!filled && FieldType.ORDINARY.contains(type)) {
            return null;
        }
        int n = site.workload.pick(issue.id, field.id(), 1000);
        long user = n % StandardCatalogue.USERS;
        long option = field.id() * 10 + n % StandardCatalogue.OPTIONS_PER_FIELD;
        return switch (type) {
            case TEXT -> "Text " + n + site.people.aside(user);
            case TEXT_AREA -> "Line *one*\nLine " + n + site.people.aside(user);
            case NUMBER -> n % 26 / 2.0;
            case DATE -> LocalDate.ofEpochDay(20_000L + n).toString();
            case DATE_TIME -> Timestamps.of(issue.created + n * 60_000L);
            case SELECT -> shapes.embedded(Kind.FIELD_OPTIONS, option);
            case MULTI_SELECT -> shapes.all(Kind.FIELD_OPTIONS, List.of(field.id() * 10 + 2, field.id() * 10 + n % 2));
            case CASCADING_SELECT ->
                Json.with(
                        shapes.of(Kind.FIELD_OPTIONS, site.catalogue.get(Kind.FIELD_OPTIONS, field.id() * 10 + n % 2)),
                        "child",
                        shapes.embedded(Kind.FIELD_OPTIONS, field.id() * 10 + 2));
            case USER -> shapes.embedded(Kind.USERS, user);
            case MULTI_USER -> shapes.all(Kind.USERS, List.of(user, (user + 7) % StandardCatalogue.USERS));
            case LABELS -> List.of("tag" + n % 7, "area" + n % 3);
            case GROUP -> shapes.embedded(Kind.GROUPS, 1);
            case APP ->
                object(
                        "round",
                        n,
                        "comment",
                        object(
                                "author",
                                shapes.embedded(Kind.USERS, user),
                                "body",
                                "Approved." + site.people.aside(user)));
            case SPRINT -> sprints(site, issue);
            case SLA -> site.slas.value(issue, field);
            case APPROVALS, REQUEST_TYPE, ORGANIZATIONS, SATISFACTION -> null;
            case DEVELOPMENT -> site.cloud ? "{}" : null;
            case EPIC_LINK -> epicLink(site, issue);
            case RANK -> "0|i" + Long.toString(issue.id, 36) + ":";
        };
    }

    /** The texts that JQL compares, in lower case. */
    static List<String> searchable(SiteState site, Issue issue, Item field) {
        Object value = issue.raw.containsKey(PREFIX + field.id())
                ? issue.raw.get(PREFIX + field.id())
                : of(site, new Shapes(site), issue, field);
        JsonNode json = Json.parse(value == null ? "null" : new String(Json.bytes(value), UTF_8));
        return (json.isArray() ? json.valueStream() : Stream.of(json))
                .filter(element -> !element.isNull())
                .map(element -> Stream.of("value", "accountId", "name")
                        .filter(element::has)
                        .findFirst()
                        .map(element::get)
                        .orElse(element))
                .map(element -> element.isNumber()
                        ? element.decimalValue().stripTrailingZeros().toPlainString()
                        : element.asText().toLowerCase(Locale.ROOT))
                .toList();
    }

    private static @Nullable Object sprints(SiteState site, Issue issue) {
        List<Long> sprints = site.catalogue.existing(Kind.SPRINTS, issue.sprints);
        return sprints.isEmpty() ? null : Json.each(sprints, id -> SprintShapes.embedded(site, id));
    }

    private static @Nullable String epicLink(SiteState site, Issue issue) {
        Issue epic = site.cloud ? null : site.epicOf(issue);
        return epic == null ? null : site.issues.key(epic);
    }
}
