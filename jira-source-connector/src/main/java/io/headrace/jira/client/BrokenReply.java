package io.headrace.jira.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.apache.kafka.connect.errors.ConnectException;

/** A request that keeps failing while Jira is up, or a reply that is cut short, too large or of the wrong shape. */
public final class BrokenReply extends ConnectException {
    private static final long serialVersionUID = 1L;

    private final String problem;
    private final transient List<String> messages;

    public BrokenReply(String problem) {
        this(problem, List.of());
    }

    /** The messages are Jira's own words, which may hold personal data. */
    public BrokenReply(String problem, List<String> messages) {
        super(messages.isEmpty() ? problem : problem + ": " + String.join(" ", messages));
        this.problem = problem;
        this.messages = List.copyOf(messages);
    }

    public List<String> messages() {
        return messages;
    }

    /** The message for when personal data must not be shown. */
    public String withoutJirasWords() {
        return problem;
    }

    /** The array at a JSON pointer such as {@code /issues}, or the reply itself for an empty pointer. */
    public static JsonNode requireArray(JsonNode reply, String pointer) {
        JsonNode array = reply.at(pointer);
        if (!array.isArray()) {
            throw new BrokenReply(
                    pointer.isEmpty() ? "the reply is not a list" : "the reply has no list at " + pointer);
        }
        return array;
    }

    /** The text or number at a JSON pointer such as {@code /id}. */
    public static String requireText(JsonNode reply, String pointer) {
        JsonNode value = reply.at(pointer);
        if (!value.isTextual() && !value.isNumber()) {
            throw new BrokenReply("the reply has no value at " + pointer);
        }
        return value.asText();
    }

    /** Cloud answers a search that it cut short with HTTP 200 and a warning. */
    public static void requireNoWarnings(JsonNode reply) {
        if (!reply.path("warnings").isEmpty()) {
            throw new BrokenReply(
                    "Jira warns that the result may be incomplete",
                    reply.path("warnings").findValuesAsText("message"));
        }
    }
}
