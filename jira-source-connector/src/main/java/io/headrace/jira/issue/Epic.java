package io.headrace.jira.issue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import io.headrace.jira.field.FieldNames;
import io.headrace.jira.json.Numbers;
import io.headrace.jira.json.Text;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The epic that an issue belongs to.
 *
 * @param id null if the issue gives only the key, as an Epic Link does
 */
record Epic(String key, @Nullable Long id) {
    private static final int EPIC_LEVEL = 1;
    private static final List<String> ICONS = List.of("/epic.svg", "/epic.png", "_epic.svg", "_epic.png");
    private static final Pattern ISSUE_KEY = Pattern.compile("[^\\s@]{1,255}-\\d{1,18}");

    /** The parent if that is an epic, else the Epic Link. */
    static Optional<Epic> of(JsonNode issue, FieldCatalog catalog) {
        JsonNode fields = issue.path("fields");
        JsonNode parent = fields.path("parent");
        Optional<Epic> asParent = Optional.ofNullable(Text.of(parent.path("key")))
                .map(key -> new Epic(key, Numbers.int64(parent.path("id"))));
        if (asParent.isPresent() && isEpic(parent.at("/fields/issuetype"), fields.path("issuetype"))) {
            return asParent;
        }
        return catalog.epicLinkIds().stream()
                .map(id -> fields.path(id).asText("").strip())
                .filter(key -> ISSUE_KEY.matcher(key).matches())
                .findFirst()
                .map(key -> asParent.filter(same -> same.key.equals(key)).orElse(new Epic(key, null)));
    }

    /** The issue's own key, if it seems to be an epic. A miss costs only a lookup. */
    static Optional<String> keyOf(JsonNode issue) {
        return looksLikeEpic(issue.path("fields").path("issuetype"))
                ? Optional.ofNullable(Text.of(issue.path("key")))
                : Optional.empty();
    }

    /** Data Center gives no levels, and Cloud leaves them out of some replies. */
    private static boolean isEpic(JsonNode parentType, JsonNode childType) {
        if (parentType.hasNonNull("hierarchyLevel")) {
            return parentType.path("hierarchyLevel").asInt() == EPIC_LEVEL;
        }
        if (looksLikeEpic(parentType)) {
            return true;
        }
        // A parent is one level above its child.
        return childType.hasNonNull("hierarchyLevel")
                ? childType.path("hierarchyLevel").asInt() == EPIC_LEVEL - 1
                : childType.path("subtask").equals(BooleanNode.FALSE) && !looksLikeEpic(childType);
    }

    /** A renamed epic type usually keeps the icon or the description that Jira Software gave it. */
    private static boolean looksLikeEpic(JsonNode type) {
        String description = type.path("description").asText("");
        return Stream.of("name", "untranslatedName")
                        .anyMatch(key -> FieldNames.EPIC.contains(
                                FieldNames.fold(type.path(key).asText(""))))
                || ICONS.stream().anyMatch(type.path("iconUrl").asText("")::endsWith)
                || description.equals("gh.issue.epic.desc")
                || description.contains("big user story that needs to be broken down");
    }
}
