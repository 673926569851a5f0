package io.headrace.jira.client;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import org.jspecify.annotations.Nullable;

/** An immutable description of one read. Values are encoded, so none can change the path or add a parameter. */
public final class JiraRequest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String PAGE_SIZE = "maxResults";
    private static final MediaType JSON_TYPE = MediaType.get("application/json");

    private final List<String> segments;
    private final Map<String, String> query;
    private final @Nullable ObjectNode body;
    private final boolean bulk;
    private final boolean essential;
    private final @Nullable String deferred;

    private JiraRequest(
            List<String> segments,
            Map<String, String> query,
            @Nullable ObjectNode body,
            boolean bulk,
            boolean essential,
            @Nullable String deferred) {
        this.segments = segments;
        this.query = query;
        this.body = body;
        this.bulk = bulk;
        this.essential = essential;
        this.deferred = deferred;
    }

    /** A GET of a path such as {@code /rest/api/2/issue/{}/comment}; each segment in braces takes the next value. */
    public static JiraRequest get(String path, Object... values) {
        return new JiraRequest(segments(path, values), Map.of(), null, false, false, null);
    }

    /** A POST of a JSON object, which {@link #with} fills. */
    public static JiraRequest post(String path, Object... values) {
        return new JiraRequest(segments(path, values), Map.of(), JSON.createObjectNode(), false, false, null);
    }

    /**
     * Sets a parameter: in the query of a GET, where a list is joined with commas, or in the body of a POST, where
     * the value may be a text, number, boolean, collection, map or JSON node.
     */
    public JiraRequest with(String name, Object value) {
        if (body == null) {
            return query(name, value);
        }
        ObjectNode changed = JSON.createObjectNode().setAll(body);
        changed.set(name, JSON.valueToTree(value));
        return new JiraRequest(segments, query, changed, bulk, essential, deferred);
    }

    /** Sets a query parameter, whatever the method. */
    public JiraRequest query(String name, Object value) {
        Map<String, String> changed = new LinkedHashMap<>(query);
        changed.put(name, text(value));
        return new JiraRequest(segments, changed, body, bulk, essential, deferred);
    }

    /**
     * Marks a request for a batch that the caller can halve. If it fails twice while Jira is up, the caller gets
     * a {@link BrokenReply}.
     */
    public JiraRequest bulk() {
        return new JiraRequest(segments, query, body, true, essential, deferred);
    }

    /** Has the objects of the reply's top-level list of this name arrive {@link Unparsed}. */
    public JiraRequest deferring(String list) {
        return new JiraRequest(segments, query, body, bulk, essential, list);
    }

    public Optional<String> deferredList() {
        return Optional.ofNullable(deferred);
    }

    /**
     * Marks a request that the connector cannot do without. Its failure is waited out as an outage even while Jira
     * answers others. If it is also {@link #bulk}, a fault that a smaller batch might avoid still reaches the caller.
     */
    public JiraRequest essential() {
        return new JiraRequest(segments, query, body, bulk, true, deferred);
    }

    /** The most objects that the reply can list, if the request says. */
    OptionalInt mostObjects() {
        return body != null && body.has("issueIdsOrKeys")
                ? OptionalInt.of(body.path("issueIdsOrKeys").size())
                : pageSize();
    }

    /** Asks for no larger page than this, which callers must expect of Jira anyway. */
    JiraRequest withPagesUpTo(int rows) {
        return pageSize().orElse(0) > rows ? with(PAGE_SIZE, rows) : this;
    }

    private OptionalInt pageSize() {
        String rows = body == null
                ? query.getOrDefault(PAGE_SIZE, "")
                : body.path(PAGE_SIZE).asText();
        return rows.isEmpty() ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(rows));
    }

    public boolean isEssential() {
        return essential;
    }

    public boolean isBulk() {
        return bulk;
    }

    public Request.Builder against(HttpUrl base) {
        HttpUrl.Builder url = base.newBuilder();
        segments.forEach(url::addPathSegment);
        query.forEach(url::addQueryParameter);
        Request.Builder request = new Request.Builder().url(url.build());
        if (isOfServiceDesk(url.build())) {
            // Data Center serves some of Service Management's lists only with this.
            request.header("X-ExperimentalApi", "opt-in");
        }
        return body == null ? request : request.post(RequestBody.create(body.toString(), JSON_TYPE));
    }

    public static boolean isOfServiceDesk(HttpUrl url) {
        return url.encodedPath().contains("/rest/servicedeskapi/");
    }

    /** The method and path only: parameters may hold personal data. */
    @Override
    public String toString() {
        return (body == null ? "GET /" : "POST /") + String.join("/", segments);
    }

    private static List<String> segments(String path, Object... values) {
        Iterator<Object> remaining = Arrays.asList(values).iterator();
        List<String> segments = new ArrayList<>();
        for (String segment : path.split("/", -1)) {
            if (segment.startsWith("{") && remaining.hasNext()) {
                segments.add(segment(remaining.next()));
            } else if (segment.startsWith("{") || segment.contains("?")) {
                throw new IllegalArgumentException("Not a complete path without a query: " + path);
            } else if (!segment.isEmpty()) {
                segments.add(segment);
            }
        }
        if (remaining.hasNext()) {
            throw new IllegalArgumentException("More values than places in " + path);
        }
        return segments;
    }

    private static String segment(Object value) {
        String text = value.toString();
        // No encoding keeps these from being resolved against the rest of the path.
        if (text.isEmpty() || text.equals(".") || text.equals("..")) {
            throw new IllegalArgumentException("Not a path segment: '" + text + "'");
        }
        return text;
    }

    private static String text(Object value) {
        if (!(value instanceof Iterable<?> values)) {
            return value.toString();
        }
        List<String> texts = new ArrayList<>();
        values.forEach(each -> texts.add(each.toString()));
        return String.join(",", texts);
    }
}
