package io.headrace.jira.jql;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.client.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Has Jira validate a query. Cloud's parser is used, since its search may answer an invalid query with HTTP 200 and no
 * issues.
 */
final class JqlCheck {
    private JqlCheck() {}

    static void require(Jira jira, String key, Jql jql) {
        if (jql.equals(Jql.all())) {
            return;
        }
        List<String> objections = objections(jira, jql.toString());
        if (!objections.isEmpty()) {
            throw new InvalidSetting(
                    key,
                    "Jira does not accept the query. " + String.join(" ", objections)
                            + " Correct it, or give the account access to what it names.");
        }
    }

    /** Those of a field's values that Jira accepts, found by halving. */
    static List<String> accepted(Jira jira, String field, List<String> values) {
        if (values.isEmpty()
                || objections(jira, Jql.in(field, values).toString()).isEmpty()) {
            return values;
        }
        int half = values.size() / 2;
        return half == 0
                ? List.of()
                : Stream.of(values.subList(0, half), values.subList(half, values.size()))
                        .flatMap(some -> accepted(jira, field, some).stream())
                        .toList();
    }

    private static List<String> objections(Jira jira, String query) {
        try {
            return jira.site().isCloud() ? parse(jira, query) : count(jira, query);
        } catch (Refusal refusal) {
            if (refusal.status() != 400 || refusal.messages().isEmpty()) {
                throw refusal;
            }
            return refusal.messages();
        }
    }

    private static List<String> parse(Jira jira, String query) {
        JiraRequest request = JiraRequest.post("/rest/api/2/jql/parse")
                .query("validation", "strict")
                .with("queries", List.of(query));
        return jira.call(request.essential(), reply -> {
            JsonNode verdict = BrokenReply.requireArray(reply, "/queries").path(0);
            if (!verdict.isObject()) {
                throw new BrokenReply("the reply judges no query");
            }
            return texts(verdict, "errors", "warnings");
        });
    }

    /** An unknown user is only a warning here, and would match nothing. */
    private static List<String> count(Jira jira, String query) {
        JiraRequest request = JiraRequest.post("/rest/api/2/search")
                .with("jql", query)
                .with("maxResults", 0)
                .with("validateQuery", true);
        return jira.call(request.essential(), reply -> {
            BrokenReply.requireText(reply, "/total");
            return texts(reply, "warningMessages");
        });
    }

    private static List<String> texts(JsonNode node, String... lists) {
        List<String> texts = new ArrayList<>();
        for (String list : lists) {
            node.path(list).forEach(text -> texts.add(text.asText()));
        }
        return texts;
    }
}
