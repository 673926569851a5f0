package io.headrace.jira.privacy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.headrace.jira.json.Text;
import java.util.HashSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Masks an app's JSON, where no schema says which parts are people. */
final class MaskedJson {
    /** Without this, the name of a property that holds a person tells their role: {@code author} in {@code authorId}. */
    private static final Pattern IDENTIFIER = Pattern.compile(
            "(?:user|account|atlassian|aa)?_?(?:account)?_?(?:ids?|keys?|e?mail(?:_?address)?|address|value|name|url|self|href)?$");

    private static final Pattern OWN_NAME = Pattern.compile(".*name|display.*|label|title|text|value");
    private static final Pattern FULL_NAME =
            Pattern.compile("(?:display|full|public|nick|user|first|last|given|family|sur)_?name");

    private final Privacy privacy;

    MaskedJson(Privacy privacy) {
        this.privacy = privacy;
    }

    JsonNode of(JsonNode value) {
        if (value.isTextual()) {
            return TextNode.valueOf(Objects.requireNonNullElse(privacy.withoutPeople(Text.of(value)), ""));
        } else if (value.isArray()) {
            return JsonNodeFactory.instance
                    .arrayNode()
                    .addAll(value.valueStream().map(this::of).toList());
        } else if (!value.isObject()) {
            return value;
        }
        boolean isMention = "mention".equals(value.path("type").textValue());
        if (isMention || People.isUser(value)) {
            String id = isMention ? privacy.id(Text.of(value.at("/attrs/id"))) : privacy.idOf(value);
            return id == null ? NullNode.getInstance() : TextNode.valueOf(id);
        }
        return object(value, false);
    }

    private JsonNode object(JsonNode value, boolean isOfPerson) {
        Set<String> roles = new HashSet<>(isOfPerson ? Set.of("") : Set.of());
        value.forEachEntry((name, child) -> {
            if (identifies(child)) {
                roles.add(IDENTIFIER.matcher(name.toLowerCase(Locale.ROOT)).replaceFirst(""));
            }
        });
        ObjectNode masked = JsonNodeFactory.instance.objectNode();
        value.forEachEntry((name, child) -> {
            String key = privacy.key(name);
            if (key == null) {
                return;
            }
            boolean keyedByPerson = !key.equals(name);
            if (isText(child) && !identifies(child) && (keyedByPerson || names(name.toLowerCase(Locale.ROOT), roles))) {
                masked.putNull(key);
            } else {
                masked.set(
                        key,
                        keyedByPerson && child.isObject() && !People.isUser(child) ? object(child, true) : of(child));
            }
        });
        return masked;
    }

    /** Whether a property may hold the name of someone whose id or address is beside it. */
    private static boolean names(String property, Set<String> roles) {
        return roles.stream()
                .anyMatch(role -> FULL_NAME.matcher(property).matches()
                        || (role.isEmpty() ? OWN_NAME.matcher(property).matches() : property.startsWith(role)));
    }

    private static boolean isText(JsonNode value) {
        return value.isTextual() || value.path(0).isTextual();
    }

    /** An id, an address or a link, or a list of them, as opposed to a sentence that holds one. */
    private boolean identifies(JsonNode value) {
        String text = (value.isArray() ? value.path(0) : value).textValue();
        return text != null && !text.strip().replace(", ", ",").contains(" ") && privacy.findsPeople(text);
    }
}
