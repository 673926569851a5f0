package io.headrace.jira.objects;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.JiraRequest;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where one deployment keeps a list. */
public sealed interface Endpoint {
    /** The list for each of whose items this one is read. */
    Optional<JiraList> parent();

    /** In the path, or as a parameter, {@code {board.id}} stands for that value of the parent called so. */
    static Request get(String path, Paging paging, String rows) {
        return new Request(Optional.empty(), path, Map.of(), paging, rows, null, null);
    }

    /** A bare array in one reply. */
    static Request array(String path) {
        return get(path, Paging.NONE, "");
    }

    /** A single object. */
    static Request object(String path) {
        return get(path, Paging.OBJECT, "");
    }

    /** Jira's usual pages of {@code values}. */
    static Request pages(String path) {
        return get(path, Paging.OFFSET, "/values").with("maxResults", 100);
    }

    /** The array that each item of another list holds at a JSON pointer. */
    static Embedded within(JiraList parent, String pointer) {
        return new Embedded(parent, pointer, item -> true);
    }

    /** Those items of another list that pass a test. */
    static Embedded among(JiraList parent, Predicate<JsonNode> test) {
        return new Embedded(parent, "", test);
    }

    /** Rows that come with another list, and so cost no request. */
    record Embedded(JiraList source, String pointer, Predicate<JsonNode> test) implements Endpoint {
        @Override
        public Optional<JiraList> parent() {
            return Optional.of(source);
        }
    }

    /**
     * Rows that are requested.
     *
     * @param rows a JSON pointer to the rows of a reply
     * @param fallback what to ask where this request is unknown or refused
     * @param supplement further rows, which only some accounts may read
     */
    record Request(
            Optional<JiraList> parent,
            String path,
            Map<String, Object> parameters,
            Paging paging,
            String rows,
            @Nullable Request fallback,
            @Nullable Request supplement)
            implements Endpoint {
        private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^}]+)}");

        Request per(JiraList source) {
            return new Request(Optional.of(source), path, parameters, paging, rows, fallback, supplement);
        }

        Request with(String name, Object value) {
            Map<String, Object> more = new LinkedHashMap<>(parameters);
            more.put(name, value);
            return new Request(parent, path, more, paging, rows, fallback, supplement);
        }

        Request orElse(Request other) {
            return new Request(parent, path, parameters, paging, rows, other, supplement);
        }

        Request plus(Request other) {
            return new Request(parent, path, parameters, paging, rows, fallback, other);
        }

        public Request firstPage() {
            return switch (paging) {
                case NONE, OMITTED_IF_EMPTY, OBJECT, MAP, LINKS -> this;
                case USER_SEARCH -> paged(Paging.NONE).with("username", ".");
                case ISSUE_TOKEN, ISSUE_OFFSET -> paged(Paging.NONE).with("maxResults", 1);
                case OFFSET, SERVICE_DESK, PAGE_NUMBER, CURSOR, GROUP_SEARCH, AUDIT_OFFSET, AUDIT_CURSOR, FEED ->
                    paged(Paging.NONE);
            };
        }

        private Request paged(Paging other) {
            return new Request(parent, path, parameters, other, rows, fallback, supplement);
        }

        public JiraRequest under(JsonNode parents) {
            Object[] values = PLACEHOLDER
                    .matcher(path)
                    .results()
                    .map(found -> valueOf(found, parents))
                    .toArray();
            JiraRequest request = JiraRequest.get(path, values);
            for (Map.Entry<String, Object> parameter : parameters.entrySet()) {
                Matcher placeholder = PLACEHOLDER.matcher(parameter.getValue().toString());
                request = request.with(
                        parameter.getKey(),
                        placeholder.matches() ? valueOf(placeholder, parents) : parameter.getValue());
            }
            return request;
        }

        private static String valueOf(MatchResult placeholder, JsonNode parents) {
            return BrokenReply.requireText(parents, "/" + placeholder.group(1).replace('.', '/'));
        }
    }
}
