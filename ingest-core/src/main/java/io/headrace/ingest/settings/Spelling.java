package io.headrace.ingest.settings;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds what a mistyped name was meant to be. */
public final class Spelling {
    private static final int LONGEST_COMPARED = 200;

    private Spelling() {}

    /**
     * A sentence to append to a message, with its leading space: {@code " Did you mean 'x'?"}. It is empty unless a
     * candidate is at least half the same.
     */
    public static String suggestion(String typed, Collection<String> candidates) {
        List<String> near = candidates.stream()
                .filter(name -> edits(typed, name) <= Math.max(head(typed).length(), name.length()) / 2)
                .toList();
        return nearest(typed, near);
    }

    private static String nearest(String typed, Collection<String> candidates) {
        return candidates.stream()
                .min(Comparator.<String>comparingInt(name -> edits(typed, name))
                        .thenComparing(Comparator.naturalOrder()))
                .map(name -> " Did you mean '" + name + "'?")
                .orElse("");
    }

    /** A message for each given key that starts with the prefix, in any letter case, and is not a known one. */
    public static Map<String, String> unknownKeys(Collection<String> given, String prefix, Collection<String> known) {
        Map<String, String> messages = new LinkedHashMap<>();
        for (String key : given) {
            if (key.strip().regionMatches(true, 0, prefix, 0, prefix.length()) && !known.contains(key)) {
                messages.put(key, noSuchKey(key, known));
            }
        }
        return messages;
    }

    static String noSuchKey(String key, Collection<String> known) {
        return "There is no setting '" + key + "'." + nearest(key, known);
    }

    /** Whether two names differ only in letter case, separators and a slip or, if they are long, two. */
    static boolean isSlip(String typed, String name) {
        String meant = joinWords(name);
        return edits(joinWords(typed), meant) <= Math.min(2, meant.length() / 6);
    }

    static String joinWords(String text) {
        return text.replaceAll("[-_.\\s]", "");
    }

    private static String head(String text) {
        return text.substring(0, Math.min(text.length(), LONGEST_COMPARED));
    }

    private static int edits(String typed, String name) {
        String from = head(typed).toLowerCase(Locale.ROOT);
        String to = name.toLowerCase(Locale.ROOT);
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < to.length(); j++) {
                int replaced = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replaced, Math.min(row[j], diagonal) + 1);
            }
        }
        return row[to.length()];
    }
}
