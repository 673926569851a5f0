package io.headrace.jira.field;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.headrace.jira.json.Numbers;
import io.headrace.jira.json.Times;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes out of a custom field's value what changes as time passes, so that the rest can be compared. */
public final class Clocks {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern DISPLAY_TEXT =
            Pattern.compile("(?i)friendly|relative(time|date|$)|pretty|humanreadable|timeago|fromnow");
    private static final Pattern RUNNING_TIME =
            Pattern.compile("(?i)(time_?)?(elapsed|remaining)(_?(time|duration|millis|seconds))?");
    private static final Pattern DEVELOPMENT_JSON = Pattern.compile("(?i)json=(?=\\{)");

    private Clocks() {}

    /** The value itself if it has no clocks, else a copy without them. */
    public static JsonNode without(JsonNode value) {
        return without(value, false);
    }

    /** The branches, builds and pull requests in a development summary, without Jira's notes on its cache. */
    public static @Nullable String developmentState(String summary) {
        Matcher start = DEVELOPMENT_JSON.matcher(summary);
        JsonNode state =
                parse(start.find() ? summary.substring(start.end()) : "").at("/cachedValue/summary");
        return state.isEmpty() ? null : state.toString();
    }

    private static JsonNode without(JsonNode value, boolean stopped) {
        if (value.isTextual()) {
            return inText(value, stopped);
        }
        if (value.isArray()) {
            List<JsonNode> elements = value.valueStream()
                    .map(element -> without(element, stopped))
                    .toList();
            return sameOr(value, JSON.createArrayNode().addAll(elements));
        }
        if (!value.isObject()) {
            return value;
        }
        boolean ended = stopped || value.hasNonNull("stopTime");
        ObjectNode still = JSON.createObjectNode();
        value.forEachEntry((name, child) -> {
            if (!isDisplayText(name, child, value) && (ended || !isRunning(name, child, value))) {
                still.set(name, without(child, ended || name.equals("completedCycles")));
            }
        });
        return sameOr(value, still);
    }

    /** Some apps keep their JSON in a text. */
    private static JsonNode inText(JsonNode text, boolean stopped) {
        String content = text.textValue();
        if (!(content.startsWith("{") && content.endsWith("}"))
                && !(content.startsWith("[{") && content.endsWith("]"))) {
            return text;
        }
        JsonNode json = parse(content);
        JsonNode still = without(json, stopped);
        return still.equals(json) ? text : TextNode.valueOf(still.toString());
    }

    /** Such as "Today 9:30 AM". It says nothing new only if the exact value stands beside it. */
    private static boolean isDisplayText(String name, JsonNode value, JsonNode holder) {
        return value.isTextual()
                && DISPLAY_TEXT.matcher(name).lookingAt()
                && holder.valueStream()
                        .filter(other -> !other.equals(value))
                        .anyMatch(other -> Numbers.float64(other) != null || Times.day(other) != null);
    }

    /** A bare "remaining" number outside a timer may be someone's estimate, which is state. */
    private static boolean isRunning(String name, JsonNode value, JsonNode holder) {
        if (RUNNING_TIME.matcher(name).matches()) {
            return value.has("millis")
                    || value.has("friendly")
                    || Stream.of("breached", "paused", "running", "startTime").anyMatch(holder::has);
        }
        // A paused SLA's deadline moves on with the time.
        return name.equals("withinCalendarHours")
                || (name.equals("breachTime") && holder.path("paused").asBoolean());
    }

    private static JsonNode sameOr(JsonNode original, JsonNode copy) {
        return copy.equals(original) ? original : copy;
    }

    private static JsonNode parse(String text) {
        try {
            return JSON.readTree(text);
        } catch (JsonProcessingException notJson) {
            return MissingNode.getInstance();
        }
    }
}
