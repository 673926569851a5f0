package io.headrace.jira.client;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import okio.Buffer;
import okio.ByteString;

/**
 * An object in a reply's list, known to be sound JSON and kept as bytes until it is needed. A tree is many times the
 * size of its text: those of a whole batch overflow the processor's cache and outlive young collections.
 */
public final class Unparsed {
    private final ObjectReader reader;
    private final byte[] text;
    private final JsonNode id;

    /** Passes over the object at which the parser stands. */
    private Unparsed(ObjectReader reader, ByteString reply, JsonParser parser) throws IOException {
        this.reader = reader;
        int start = (int) parser.currentTokenLocation().getByteOffset();
        JsonNode found = MissingNode.getInstance();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            if (parser.currentName().equals("id")) {
                parser.nextToken();
                found = reader.readTree(parser);
            } else {
                passValue(parser);
            }
        }
        id = found;
        text = reply.substring(start, (int) parser.currentLocation().getByteOffset())
                .toByteArray();
    }

    /** The unparsed object in an element of the list that {@link JiraRequest#deferring} named, if it holds one. */
    public static Optional<Unparsed> in(JsonNode element) {
        return element instanceof POJONode holder && holder.getPojo() instanceof Unparsed object
                ? Optional.of(object)
                : Optional.empty();
    }

    /** The reply's tree, with the objects of one top-level list left unparsed. */
    public static JsonNode outline(ObjectMapper mapper, Buffer body, String list) throws IOException {
        ByteString reply = body.snapshot();
        ObjectReader reader = mapper.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
        try (JsonParser parser = mapper.createParser(body.inputStream())) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return mapper.readTree(reply.toByteArray());
            }
            ObjectNode outline = mapper.createObjectNode();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                if (parser.nextToken() == JsonToken.START_ARRAY && name.equals(list)) {
                    ArrayNode elements = outline.putArray(name);
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        elements.add(
                                parser.isExpectedStartObjectToken()
                                        ? new POJONode(new Unparsed(reader, reply, parser))
                                        : reader.<JsonNode>readTree(parser));
                    }
                } else {
                    outline.set(name, reader.readTree(parser));
                }
            }
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "Something follows the reply");
            }
            return outline;
        }
    }

    /** Unlike {@code skipChildren}, it decodes text, so that nothing is left for {@link #parse} to find wrong. */
    private static void passValue(JsonParser parser) throws IOException {
        int depth = 0;
        do {
            JsonToken token = parser.nextToken();
            parser.finishToken();
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        } while (depth > 0);
    }

    /** The object's {@code id}, or a missing node. */
    public JsonNode id() {
        return id;
    }

    public int bytes() {
        return text.length;
    }

    public JsonNode parse() {
        try {
            return reader.readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
