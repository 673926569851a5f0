package io.headrace.jira.client;

import static io.headrace.jira.client.Script.reply;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.client.connection.JiraClient;
import io.headrace.simulator.jira.JiraSimulator;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import okhttp3.ResponseBody;
import okio.Buffer;
import org.junit.jupiter.api.Test;

/** A reply with a deferred list means what it does when read at once, and is broken exactly when that is. */
class UnparsedTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final JiraRequest AT_ONCE = JiraRequest.post("/batch").bulk();
    private static final JiraRequest DEFERRED = AT_ONCE.deferring("issues");

    private byte[] body = {};
    private final Script script = new Script()
            .always(
                    "/batch",
                    chain -> reply(200, "")
                            .intercept(chain)
                            .newBuilder()
                            .body(ResponseBody.create(body, null))
                            .build());
    private final JiraClient jira = new InProcessSite(JiraSimulator.dataCenter(), script).client();

    @Provide
    Arbitrary<Object> values() {
        Arbitrary<String> names = Arbitraries.of("id", "issues", "}", "\"", "é");
        Arbitrary<Object> scalars = Arbitraries.<Object>of(1, -2.5, true, "", "]}\\\"", "é😀", "x".repeat(9000))
                .injectNull(0.1);
        return Arbitraries.recursive(
                () -> scalars,
                inner -> Arbitraries.<Object>oneOf(
                        inner.list().ofMaxSize(3),
                        Arbitraries.maps(names, inner).ofMaxSize(3),
                        scalars),
                3);
    }

    @Property(seed = "1", tries = 200)
    void itParsesToTheSameTree(
            @ForAll("values") Object first, @ForAll("values") Object second, @ForAll boolean indented)
            throws IOException {
        ArrayNode issues = JSON.createArrayNode().addPOJO(first).addPOJO(Map.of("id", "7"));
        issues.addObject().putPOJO("fields", second).putPOJO("id", first);
        JsonNode whole = JSON.createObjectNode()
                .putPOJO("before", first)
                .<ObjectNode>set("issues", issues)
                .putPOJO("after", second);
        body = (indented ? whole.toPrettyString() : whole.toString()).getBytes(UTF_8);

        assertThat(read(DEFERRED)).contains(JSON.readTree(body));
    }

    @Property(seed = "2", tries = 500)
    void damageIsFoundWhileTheRequestCanStillBeRepeated(
            @ForAll @IntRange(max = 1000) int position, @ForAll("damage") byte[] damage, @ForAll boolean cut) {
        byte[] sound = """
                {"issues":[{"id":"1","fields":{"a":["é\\u00e9",2.5,{"id":null}]}},{"key":"A-2","id":2}],"total":2}""".getBytes(UTF_8);
        int at = position % sound.length;
        body = new Buffer()
                .write(sound, 0, at)
                .write(damage)
                .write(sound, at + 1, cut ? 0 : sound.length - at - 1)
                .readByteArray();

        assertThat(read(DEFERRED)).isEqualTo(read(AT_ONCE));
    }

    @Provide
    Arbitrary<byte[]> damage() {
        byte[] encodedSurrogate = {(byte) 0xED, (byte) 0xA0, (byte) 0x80};
        byte[] neverInUtf8 = {(byte) 0xFF};
        return Arbitraries.oneOf(
                Arbitraries.of("", "}", "]", "{", "[", "\"", "\\", ",", "0", "} {}")
                        .map(text -> text.getBytes(UTF_8)),
                Arbitraries.of(List.of(encodedSurrogate, neverInUtf8)));
    }

    @Test
    void anObjectIsHeldToTheLimitOnNesting() {
        body = ("{\"issues\":[{\"a\":" + "[".repeat(600) + "]".repeat(600) + "}]}").getBytes(UTF_8);

        assertThatThrownBy(() -> jira.call(DEFERRED)).hasMessageContaining("levels of nesting");
    }

    private Optional<JsonNode> read(JiraRequest request) {
        JsonNode reply;
        try {
            reply = jira.call(request);
        } catch (BrokenReply broken) {
            return Optional.empty();
        }
        if (reply.path("issues") instanceof ArrayNode issues) {
            for (int i = 0; i < issues.size(); i++) {
                issues.set(
                        i, Unparsed.in(issues.get(i)).map(UnparsedTest::parse).orElse(issues.get(i)));
            }
        }
        return Optional.of(reply);
    }

    private static JsonNode parse(Unparsed object) {
        JsonNode tree = object.parse();
        assertThat(object.id()).isEqualTo(tree.path("id"));
        return tree;
    }
}
