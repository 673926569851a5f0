package io.headrace.jira.field;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.json.Numbers;
import io.headrace.jira.json.Times;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads the sprint field, whose values are objects on Cloud and Java's {@code toString()} on Data Center. */
public final class SprintField {
    private static final Pattern OPENING = Pattern.compile("[\\w.]{0,200}Sprint@\\p{XDigit}{1,16}\\[");
    private static final String NEXT = "(?=,\\w{1,40}=|\\z)";
    /** Nothing is escaped, so a key counts only where a value of its own type follows. */
    private static final Pattern KEY = Pattern.compile("(?:\\A|,)(?:"
            + "(id|rapidViewId|sequence|incompleteIssuesDestinationId)=(-?\\d{1,19}|<null>)" + NEXT
            + "|(state|autoStartStop|synced)=([A-Z]{1,20}|true|false|future|active|closed|<null>)" + NEXT
            + "|(startDate|endDate|completeDate|activatedDate)=([-+\\d][^,\\s]{0,60}|<null>|)" + NEXT
            + "|(name|goal)=)");

    private static final int TEXT_KEY = 7;

    private static final Comparator<JsonNode> ORDER = Comparator.comparing(
                    (JsonNode sprint) -> Times.instant(sprint.path("startDate")),
                    Comparator.nullsLast(Comparator.naturalOrder()))
            .thenComparing(sprint -> Numbers.int64(sprint.path("id")), Comparator.nullsLast(Comparator.naturalOrder()));

    private SprintField() {}

    public static boolean isSprint(JsonNode value) {
        return value.isTextual()
                ? value.textValue().contains("Sprint@")
                        && OPENING.matcher(value.textValue()).lookingAt()
                : value.has("boardId") && value.has("state") && value.has("name");
    }

    /** The sprints in the values of some sprint fields: in Cloud's shape, each once, by start and then id. */
    public static List<JsonNode> read(List<JsonNode> fieldValues) {
        List<JsonNode> sprints = new ArrayList<>();
        Set<String> ids = new HashSet<>();
        for (JsonNode value : fieldValues) {
            for (JsonNode element : value.isArray() ? value : List.of(value)) {
                ObjectNode sprint = element instanceof ObjectNode object ? object.deepCopy() : parse(element);
                if (sprint.path("state").isTextual()) {
                    sprint.put("state", sprint.path("state").asText().toLowerCase(Locale.ROOT));
                }
                if (!sprint.isEmpty()
                        && (!sprint.has("id") || ids.add(sprint.path("id").asText()))) {
                    sprints.add(sprint);
                }
            }
        }
        sprints.sort(ORDER);
        return sprints;
    }

    private static ObjectNode parse(JsonNode value) {
        ObjectNode sprint = JsonNodeFactory.instance.objectNode();
        String text = value.asText("");
        if (!isSprint(value)) {
            return text.isEmpty() ? sprint : sprint.put(value.isNumber() ? "id" : "name", text);
        }
        String body = text.substring(text.indexOf('[') + 1, text.length() - (text.endsWith("]") ? 1 : 0));
        Set<String> seen = new HashSet<>();
        List<MatchResult> keys = KEY.matcher(body)
                .results()
                .filter(key -> seen.add(key.group(keyGroup(key))))
                .toList();
        for (int i = 0; i < keys.size(); i++) {
            MatchResult key = keys.get(i);
            int group = keyGroup(key);
            int end = i + 1 < keys.size() ? keys.get(i + 1).start() : body.length();
            String content = group == TEXT_KEY ? body.substring(key.end(), end) : key.group(group + 1);
            if (!content.equals("<null>")) {
                sprint.put(key.group(group).equals("rapidViewId") ? "boardId" : key.group(group), content);
            }
        }
        return sprint;
    }

    private static int keyGroup(MatchResult key) {
        int group = 1;
        while (key.group(group) == null) {
            group += 2;
        }
        return group;
    }
}
