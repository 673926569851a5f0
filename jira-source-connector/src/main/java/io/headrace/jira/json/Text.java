package io.headrace.jira.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads Jira's text. */
public final class Text {
    /** Unlike {@link String#compareTo}, agrees with the byte order of UTF-8. */
    public static final Comparator<String> BY_CODE_POINT = Text::compareCodePoints;

    private static final Set<String> LINES =
            Set.of("paragraph", "heading", "codeBlock", "taskItem", "decisionItem", "blockCard", "embedCard", "rule");

    private Text() {}

    /** A scalar as text, or a document (ADF) flattened, without U+0000. Null for empty text and for anything else. */
    public static @Nullable String of(JsonNode node) {
        if (isDocument(node)) {
            StringBuilder text = new StringBuilder();
            flatten(node, text);
            return clean(text.toString().stripTrailing());
        }
        return node.isValueNode() && !node.isNull() ? clean(node.asText()) : null;
    }

    public static boolean isDocument(JsonNode node) {
        return node.isObject() && "doc".equals(node.path("type").textValue());
    }

    /** PostgreSQL rejects U+0000, which would stop a sink at that record. */
    private static @Nullable String clean(String text) {
        String cleaned = text.indexOf(0) < 0 ? text : text.replace("\0", "");
        return cleaned.isEmpty() ? null : cleaned;
    }

    private static void flatten(JsonNode node, StringBuilder text) {
        String type = node.path("type").asText();
        JsonNode attributes = node.path("attrs");
        text.append(
                switch (type) {
                    case "text" -> node.path("text").asText("");
                    case "hardBreak" -> "\n";
                    // As wiki markup writes it, so that personal.data finds it.
                    case "mention" -> "[~accountid:" + attributes.path("id").asText("") + "]";
                    case "emoji" ->
                        attributes
                                .path("text")
                                .asText(attributes.path("shortName").asText(""));
                    case "status" -> attributes.path("text").asText("");
                    case "inlineCard", "blockCard", "embedCard" ->
                        attributes.path("url").asText("");
                    case "date" -> {
                        Instant day = Times.instant(attributes.path("timestamp"));
                        yield day == null
                                ? ""
                                : LocalDate.ofInstant(day, ZoneOffset.UTC).toString();
                    }
                    default -> "";
                });
        for (JsonNode child : node.path("content")) {
            flatten(child, text);
        }
        if (LINES.contains(type)) {
            text.append('\n');
        }
    }

    private static int compareCodePoints(String left, String right) {
        int shared = Math.min(left.length(), right.length());
        for (int i = 0; i < shared; i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return Integer.compare(rank(left.charAt(i)), rank(right.charAt(i)));
            }
        }
        return Integer.compare(left.length(), right.length());
    }

    private static int rank(char unit) {
        return Character.isSurrogate(unit) ? unit + Character.MIN_SUPPLEMENTARY_CODE_POINT : unit;
    }
}
