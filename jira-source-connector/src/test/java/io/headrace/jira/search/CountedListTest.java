package io.headrace.jira.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class CountedListTest {
    private static final JiraRequest FIRST_PAGE = JiraRequest.get("/rest/api/2/issue/1/comment");

    @Test
    void anEarlyEndMustHoldTheEmbeddedRows() {
        assertThat(list(3, 1, 2).read(rows(1, 2))).hasSize(2);
        assertThatThrownBy(() -> list(3, 1).read(rows(1, 2))).isInstanceOf(BrokenReply.class);
    }

    @Test
    void anEmptyReplyDoesNotOutweighTheEmbeddedRows() {
        assertThat(list(0).read(rows())).isEmpty();
        assertThatThrownBy(() -> list(0).read(rows(1, 2))).isInstanceOf(BrokenReply.class);
    }

    @Test
    void aListThatMeetsItsTotalMayHaveLostAnEmbeddedRow() {
        assertThat(list(1, 1).read(rows(1, 2))).hasSize(1);
    }

    /** Every page after the first is empty. */
    @SuppressWarnings("unchecked")
    private static CountedList list(int total, int... ids) {
        Jira jira = (Jira) Proxy.newProxyInstance(
                Jira.class.getClassLoader(), new Class<?>[] {Jira.class}, (proxy, call, arguments) -> {
                    ObjectNode reply = JsonNodeFactory.instance.objectNode().put("total", total);
                    reply.set("comments", FIRST_PAGE.equals(arguments[0]) ? rows(ids) : rows());
                    return ((Function<JsonNode, ?>) arguments[1]).apply(reply);
                });
        return new CountedList(jira, FIRST_PAGE, "comments");
    }

    private static ArrayNode rows(int... ids) {
        ArrayNode rows = JsonNodeFactory.instance.arrayNode();
        Arrays.stream(ids).forEach(id -> rows.addObject().put("id", id));
        return rows;
    }
}
