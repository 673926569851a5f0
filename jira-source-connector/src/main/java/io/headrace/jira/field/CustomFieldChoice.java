package io.headrace.jira.field;

import io.headrace.mirror.row.Fingerprint;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The custom fields that get typed columns.
 *
 * @param all whether every field does, beside those named
 * @param named the stem of each named field's column, by field id: its alias, or else the id
 * @param mostColumns how many columns the fields that are not named may have together
 */
public record CustomFieldChoice(boolean all, Map<String, String> named, int mostColumns) {
    private static final Pattern ID = Pattern.compile("(?:customfield_|cf\\[)?(\\d{1,18})]?", Pattern.CASE_INSENSITIVE);
    private static final Pattern ALIAS = Pattern.compile("(?!customfield_\\d+$)[a-z][a-z0-9_]{0,49}");

    public static CustomFieldChoice parse(List<String> items) {
        Map<String, String> named = new TreeMap<>();
        Set<String> stems = new HashSet<>();
        for (String item : items) {
            if (item.equals("*")) {
                continue;
            }
            String[] parts = item.split("[:=]", 2);
            String id = fieldId(parts[0].strip());
            String stem = parts.length == 1 ? id : alias(parts[1].strip().toLowerCase(Locale.ROOT));
            if (named.put(id, stem) != null || !stems.add(stem)) {
                throw new IllegalArgumentException("'" + item + "' repeats a field or an alias. Give each once.");
            }
        }
        return new CustomFieldChoice(items.contains("*"), named, Integer.MAX_VALUE);
    }

    /** Takes an id as the API, JQL or an administration page's address writes it. */
    public static String fieldId(String text) {
        Matcher id = ID.matcher(text);
        if (!id.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not the id of a custom field, such as"
                    + " customfield_10020. Names are not unique; /rest/api/2/field lists the ids.");
        }
        return CustomField.ID_PREFIX + id.group(1);
    }

    private static String alias(String text) {
        if (!ALIAS.matcher(text).matches()) {
            throw new IllegalArgumentException("'" + text + "' cannot be an alias. Use up to 50 letters, digits and"
                    + " underscores, starting with a letter, and not a field's id.");
        }
        return text;
    }

    public CustomFieldChoice limitedTo(int columns) {
        return new CustomFieldChoice(all, named, columns);
    }

    /** The same for equal choices, however they were typed. */
    public int shape() {
        return Fingerprint.of(all, new TreeMap<>(named).toString());
    }
}
