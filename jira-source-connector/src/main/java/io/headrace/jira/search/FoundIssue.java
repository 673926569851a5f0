package io.headrace.jira.search;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.client.BrokenReply;
import io.headrace.jira.client.Unparsed;
import io.headrace.jira.issue.Family;
import io.headrace.jira.json.Numbers;
import io.headrace.jira.json.Times;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An issue as Jira returned it, with whatever was selected. One from a batch is parsed when first looked at. */
public final class FoundIssue {
    /** Where a reply has its issues. */
    static final String LIST = "issues";

    private final long id;
    private final OptionalInt bytes;
    private @Nullable Unparsed unparsed;
    private @Nullable JsonNode json;
    private Map<Gap, String> gaps = Map.of();

    FoundIssue(JsonNode element) {
        unparsed = Unparsed.in(element).orElse(null);
        json = unparsed == null ? element : null;
        bytes = unparsed == null ? OptionalInt.empty() : OptionalInt.of(unparsed.bytes());
        Long number = Numbers.int64(unparsed == null ? element.path("id") : unparsed.id());
        if (number == null) {
            throw new BrokenReply("an issue in the reply has no id");
        }
        id = number;
    }

    static List<FoundIssue> allIn(JsonNode reply) {
        return BrokenReply.requireArray(reply, "/" + LIST)
                .valueStream()
                .map(FoundIssue::new)
                .toList();
    }

    public static List<Long> ids(List<FoundIssue> issues) {
        return issues.stream().map(FoundIssue::id).toList();
    }

    public long id() {
        return id;
    }

    /** The size of its text, if it came in a batch. */
    public OptionalInt bytes() {
        return bytes;
    }

    public synchronized JsonNode json() {
        if (json == null) {
            json = requireNonNull(unparsed).parse();
        }
        return json;
    }

    /** Frees the JSON of an issue that must wait, if it came as text. Whatever was added to it is lost. */
    public synchronized void backToText() {
        if (unparsed != null) {
            json = null;
        }
    }

    /** The lists that could not be read in full, each with the problem. */
    public synchronized Map<Gap, String> gaps() {
        return gaps;
    }

    synchronized void noteGap(Gap gap, String problem) {
        Map<Gap, String> more = new TreeMap<>(gaps);
        more.put(gap, problem);
        gaps = more;
    }

    public boolean isDated() {
        return json().path("fields").has("updated");
    }

    /** The epoch stands in for a date that is missing or absurd, so that every issue can be compared. */
    public Instant updated() {
        return date("updated");
    }

    /** Frees the JSON, which is many times the size of its text, whoever still holds this issue. */
    public synchronized void discard() {
        ((ObjectNode) json()).removeAll();
        unparsed = null;
    }

    public Instant created() {
        return date("created");
    }

    public String projectKey() {
        return Family.projectKeyOf(key());
    }

    String key() {
        return BrokenReply.requireText(json(), "/key");
    }

    private Instant date(String field) {
        Instant date = Times.instant(json().path("fields").path(field));
        return date == null ? Instant.EPOCH : date;
    }
}
