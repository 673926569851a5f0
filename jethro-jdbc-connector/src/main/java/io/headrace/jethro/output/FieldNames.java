package io.headrace.jethro.output;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** FieldNames that Avro accepts, and that differ by more than letter case, as SQL sinks need. */
final class FieldNames {
    private FieldNames() {}

    static String legal(String label) {
        if (label.matches("[A-Za-z_]\\w*+")) {
            return label;
        }
        String name = Normalizer.normalize(label, Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .replaceAll("\\W++", " ")
                .strip()
                .replace(' ', '_');
        return name.isEmpty() ? "column" : Character.isDigit(name.charAt(0)) ? "_" + name : name;
    }

    /** A label that is legal already keeps its name, whatever comes before it. */
    static List<String> distinct(List<String> labels) {
        Set<String> taken = new HashSet<>();
        List<Boolean> kept = labels.stream()
                .map(label -> legal(label).equals(label) && taken.add(label.toLowerCase(Locale.ROOT)))
                .toList();
        List<String> names = new ArrayList<>();
        for (int i = 0; i < labels.size(); i++) {
            String base = legal(labels.get(i));
            String name = base;
            for (int copy = 2; !kept.get(i) && !taken.add(name.toLowerCase(Locale.ROOT)); copy++) {
                name = base + "_" + copy;
            }
            names.add(name);
        }
        return names;
    }
}
