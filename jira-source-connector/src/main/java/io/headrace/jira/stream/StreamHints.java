package io.headrace.jira.stream;

import static java.util.stream.Collectors.joining;

import io.headrace.ingest.settings.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the streams that an unknown name was meant to be: by its meaning first, and then by its spelling. */
final class StreamHints {
    private static final Map<String, String> SYNONYMS = Map.ofEntries(
            Map.entry("all", "*"),
            Map.entry("everything", "*"),
            Map.entry("any", "*"),
            Map.entry("ticket", "issues"),
            Map.entry("workitem", "issues"),
            Map.entry("label", "issue_labels"),
            Map.entry("version", "project_versions"),
            Map.entry("release", "project_versions"),
            Map.entry("component", "project_components"),
            Map.entry("history", "issue_changelogs"),
            Map.entry("change", "issue_changelogs"),
            Map.entry("link", "issue_links"),
            Map.entry("type", "issue_types"),
            Map.entry("people", "users"),
            Map.entry("account", "users"),
            Map.entry("auditlog", "audit"),
            Map.entry("auditrecord", "audit"),
            Map.entry("file", "attachment_contents"),
            Map.entry("securityscheme", "security_schemes"),
            Map.entry("jirasetting", "advanced_settings"),
            Map.entry("timetracking", "time_tracking_providers"));

    private StreamHints() {}

    /** A sentence with its leading space, or nothing. */
    static String on(String typed, List<String> names) {
        String whole = singular(typed);
        String bare = whole.replaceFirst("^(jira|issues?|projects?)(?=.)", "");
        return Stream.of(whole, bare)
                .map(word -> meant(word, names))
                .filter(meant -> !meant.isEmpty())
                .findFirst()
                .map(meant -> meant.stream().collect(joining("' or '", " Did you mean '", "'?")))
                .orElseGet(() -> Spelling.suggestion(typed, names));
    }

    private static List<String> meant(String word, List<String> names) {
        if (SYNONYMS.containsKey(word)) {
            return List.of(SYNONYMS.get(word));
        }
        List<String> same =
                names.stream().filter(name -> singular(name).equals(word)).toList();
        return same.isEmpty()
                ? names.stream().filter(name -> endsInWords(name, word)).toList()
                : same;
    }

    private static boolean endsInWords(String name, String words) {
        int separator = name.indexOf('_');
        String rest = name.substring(separator + 1);
        return separator >= 0 && !name.contains(".") && (singular(rest).equals(words) || endsInWords(rest, words));
    }

    private static String singular(String name) {
        return name.toLowerCase(Locale.ROOT)
                .replaceAll("[-_. ]", "")
                .replaceFirst("ies$", "y")
                .replaceFirst("(?<=us)es$|(?<!u)s$", "");
    }
}
