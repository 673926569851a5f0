package io.headrace.jethro.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/** Names that Avro accepts, and that differ by more than letter case, as SQL sinks need. */
final class FieldNames {
    private static final Pattern OTHER_SCRIPT =
            Pattern.compile("[^\\p{IsLatin}\\p{IsCommon}\\p{IsInherited}]|[\\x{10000}-\\x{10FFFF}]");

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
        String spelt = name.isEmpty() ? "column" : Character.isDigit(name.charAt(0)) ? "_" + name : name;
        return isUnspellable(label) ? spelt + "_" + checksum(label) : spelt;
    }

    /** Whether a label is in a script, such as Cyrillic or Chinese, of which a legal name keeps nothing. */
    static boolean isUnspellable(String label) {
        return OTHER_SCRIPT.matcher(label).find();
    }

    /** Tells such labels apart, wherever their columns stand in the result. */
    private static String checksum(String label) {
        var crc = new CRC32();
        crc.update(label.getBytes(UTF_8));
        return HexFormat.of().toHexDigits((int) crc.getValue());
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
