package io.headrace.jira.privacy;

import static java.util.Comparator.comparing;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;

/** Replaces the people in a text, however they are spelt, and leaves the rest as it was written. */
final class MaskedText {
    private MaskedText() {}

    /** The text itself if it holds no one. */
    static String of(String text, Function<Sighting, String> replacement) {
        List<Sighting> people = new ArrayList<>();
        BitSet names = new BitSet(0);
        for (Spelling spelling : Spelling.of(text)) {
            String plain = spelling.text();
            List<Sighting> sightings = PersonScanner.scan(plain);
            if (sightings.isEmpty() && !plain.contains("user-hover") && !plain.contains("|~")) {
                continue;
            }
            NameScanner beside = new NameScanner(plain, sightings);
            beside.names().stream().forEach(at -> names.set(spelling.origin(at), spelling.origin(at + 1)));
            for (Sighting person : beside.people()) {
                people.add(new Sighting(
                        spelling.origin(person.start()),
                        spelling.origin(person.end()),
                        person.identity(),
                        person.isMention()));
            }
        }
        return people.isEmpty() ? text : replaced(text, apart(people), names, replacement);
    }

    /** Where the spellings disagree, a whole link wins over its parts, and then the plainest spelling. */
    private static Map<Integer, Sighting> apart(List<Sighting> people) {
        people.sort(comparing(person -> !person.isMention()));
        NavigableMap<Integer, Sighting> byStart = new TreeMap<>();
        for (Sighting person : people) {
            Map.Entry<Integer, Sighting> before = byStart.lowerEntry(person.end());
            if (before == null || before.getValue().end() <= person.start()) {
                byStart.put(person.start(), person);
            }
        }
        return byStart;
    }

    private static String replaced(
            String text, Map<Integer, Sighting> people, BitSet names, Function<Sighting, String> replacement) {
        StringBuilder masked = new StringBuilder(text.length());
        int at = 0;
        for (Sighting person : people.values()) {
            copy(text, at, person.start(), names, masked);
            if (!names.get(person.end() - 1)) {
                masked.append(replacement.apply(person));
            }
            at = person.end();
        }
        copy(text, at, text.length(), names, masked);
        return masked.toString();
    }

    private static void copy(String text, int start, int end, BitSet without, StringBuilder to) {
        for (int at = start; at < end; at++) {
            if (!without.get(at)) {
                to.append(text.charAt(at));
            }
        }
    }
}
