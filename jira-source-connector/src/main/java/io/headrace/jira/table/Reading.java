package io.headrace.jira.table;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.json.Text;
import io.headrace.jira.privacy.Privacy;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** What reading a row needs besides its own JSON, and the warnings that come of it. For one thread. */
public final class Reading {
    private static final int MOST_WARNINGS = 100;
    private static final int LONGEST_QUOTE = 200;

    private final JsonNode owner;
    private final Privacy privacy;
    private final SortedSet<String> warnings = new TreeSet<>(Text.BY_CODE_POINT);

    /** Paths that start with a slash begin at the owner: the issue, or the parents of a row. */
    public Reading(JsonNode owner, Privacy privacy) {
        this.owner = owner;
        this.privacy = privacy;
    }

    JsonNode owner() {
        return owner;
    }

    Privacy privacy() {
        return privacy;
    }

    /** Notes a value that does not fit. It could be anything, so it is quoted only where personal data is kept. */
    public void invalid(String column, JsonNode value) {
        if (warnings.size() < MOST_WARNINGS) {
            String raw = privacy.detail(value.isValueNode() ? Text.of(value) : value.toString());
            warn(column + ":invalid" + (raw == null ? "" : ":" + shorten(raw)));
        }
    }

    public void warn(String warning) {
        warnings.add(String.valueOf(privacy.withoutPeople(warning)));
    }

    public List<String> warnings() {
        return warnings.isEmpty() ? List.of() : List.copyOf(warnings);
    }

    private static String shorten(String raw) {
        boolean fits = raw.codePointCount(0, raw.length()) <= LONGEST_QUOTE;
        return fits ? raw : raw.substring(0, raw.offsetByCodePoints(0, LONGEST_QUOTE));
    }
}
