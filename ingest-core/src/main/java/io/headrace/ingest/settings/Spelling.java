package io.headrace.ingest.settings;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds what a mistyped name was meant to be. */
public final class Spelling {
    private static final int LONGEST_COMPARED = 200;

    private Spelling() {}

    /** The candidate that takes the fewest edits to reach; empty only if there are no candidates. */
    private static Optional<String> nearest(String typed, Collection<String> candidates) {
        String text =
                typed.substring(0, Math.min(typed.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
        return candidates.stream()
                .min(Comparator.<String>comparingInt(name -> edits(text, name.toLowerCase(Locale.ROOT)))
                        .thenComparing(Comparator.naturalOrder()));
    }

    /** A sentence to append to a message, with its leading space: {@code " Did you mean 'x'?"}. */
    public static String suggestion(String typed, Collection<String> candidates) {
        return nearest(typed, candidates)
                .map(name -> " Did you mean '" + name + "'?")
                .orElse("");
    }

    /** A message for each given key that starts with the prefix, in any letter case, and is not a known one. */
    public static Map<String, String> unknownKeys(Collection<String> given, String prefix, Collection<String> known) {
        Map<String, String> messages = new LinkedHashMap<>();
        for (String key : given) {
            if (key.strip().regionMatches(true, 0, prefix, 0, prefix.length()) && !known.contains(key)) {
                messages.put(key, "There is no setting '" + key + "'." + suggestion(key, known));
            }
        }
        return messages;
    }

    private static int edits(String from, String to) {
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
