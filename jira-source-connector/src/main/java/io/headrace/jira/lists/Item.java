package io.headrace.jira.lists;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.json.Numbers;
import java.util.stream.Stream;

/**
 * One element of a list, as Jira sent it: personal data included.
 *
 * @param parents the ids of what it was listed under, such as {@code {"board": {"id": 7}}}
 * @param parentId the id of the first of those parents, or {@link #NO_PARENT}
 */
public record Item(JsonNode json, JsonNode parents, long parentId) {
    public static final long NO_PARENT = 0;

    public static final Place TOP = new Place(JsonNodeFactory.instance.objectNode(), NO_PARENT);

    /** Where a list hangs in the tree of lists. */
    public record Place(JsonNode parents, long parentId) {
        public Item holding(JsonNode json) {
            return new Item(json, parents, parentId);
        }
    }

    /** The place of this item's children, who know it by a noun. */
    Place asParent(String noun) {
        ObjectNode all = parents.deepCopy();
        ObjectNode self = all.withObjectProperty(noun);
        // A group has a groupId on Cloud, and only a name on Data Center.
        Stream.of("id", "groupId", "name").filter(json::has).findFirst().ifPresent(id -> self.set("id", json.get(id)));
        if (json.at("/schema/customId").isNumber()) {
            self.set("customId", json.at("/schema/customId"));
        }
        return new Place(all, parentId == NO_PARENT ? ownId() : parentId);
    }

    long ownId() {
        Long id = Numbers.int64(json.path("id"));
        return id == null ? identity(json).hashCode() : id;
    }

    static String identity(JsonNode json) {
        return Stream.of("id", "accountId", "key", "name")
                .filter(json::hasNonNull)
                .findFirst()
                .map(field -> json.get(field).asText())
                .orElseGet(json::toString);
    }
}
