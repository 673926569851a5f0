package io.headrace.jira.issue;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.privacy.Spelling;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells which files some texts refer to. Markup has too many forms to parse, so it looks for each file instead. */
final class FileReferences {
    private static final Pattern ID = Pattern.compile(
            "(?:/(?:attachments?|thumbnail)(?:/content|/thumbnail)?/|attachment[_-]?id=\"?|linked-resource-id=\"|file-preview-id=\")(\\d++)");

    private final List<String> texts = new ArrayList<>();
    private final Set<String> ids = new HashSet<>();

    /** Takes wiki markup, HTML or a document (ADF). */
    void add(JsonNode body) {
        body.forEach(this::add);
        if (body.isTextual()) {
            for (Spelling spelling : Spelling.of(body.textValue())) {
                String text = folded(spelling.text());
                texts.add(text);
                ID.matcher(text).results().forEach(id -> ids.add(id.group(1)));
            }
        }
    }

    boolean include(String id, String fileName) {
        String name = folded(fileName);
        return ids.contains(id) || (!name.isBlank() && texts.stream().anyMatch(text -> names(text, name)));
    }

    private static boolean names(String text, String name) {
        for (int at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
            int end = at + name.length();
            boolean marked = at > 0 && "^!/\"".indexOf(text.charAt(at - 1)) >= 0;
            // A name without an extension may be an ordinary word.
            boolean starts = marked || (name.contains(".") ? !continues(text, at - 1, -1) : name.equals(text));
            if (starts && !continues(text, end, 1)) {
                return true;
            }
        }
        return false;
    }

    /** Whether what stands here makes the name part of a longer one. */
    private static boolean continues(String text, int at, int direction) {
        boolean joins = at >= 0 && at < text.length() && "._-".indexOf(text.charAt(at)) >= 0;
        int next = joins ? at + direction : at;
        return next >= 0
                && next < text.length()
                && text.charAt(next) < 0x2E80
                && Character.isLetterOrDigit(text.charAt(next));
    }

    /** A URL may write a space as a plus. */
    private static String folded(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .replace('+', ' ');
    }
}
