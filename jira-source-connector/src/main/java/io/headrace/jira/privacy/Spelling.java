package io.headrace.jira.privacy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A text with some layers of its URL, HTML, JSON and wiki escapes undone, and the way back to the original. */
public final class Spelling {
    private static final int MOST_LAYERS = 6;
    private static final Map<String, String> ENTITIES = Map.ofEntries(
            Map.entry("amp", "&"),
            Map.entry("lt", "<"),
            Map.entry("gt", ">"),
            Map.entry("quot", "\""),
            Map.entry("apos", "'"),
            Map.entry("nbsp", " "),
            Map.entry("commat", "@"),
            Map.entry("colon", ":"),
            Map.entry("period", "."),
            Map.entry("hyphen", "-"),
            Map.entry("dash", "-"),
            Map.entry("percnt", "%"),
            Map.entry("plus", "+"),
            Map.entry("lowbar", "_"),
            Map.entry("sol", "/"),
            Map.entry("equals", "="));
    private static final Pattern ESCAPE = Pattern.compile(
            "(?<utf8>%[0-7]\\p{XDigit}|%[cd]\\p{XDigit}%[89ab]\\p{XDigit}|%e\\p{XDigit}(?:%[89ab]\\p{XDigit}){2})"
                    + "|&#0{0,8}(?<decimal>\\d{1,5});|&#x0{0,8}(?<hex>\\p{XDigit}{1,4});|&(?<entity>[a-z]{2,6});"
                    + "|(?:[\\\\%]u|\\\\x(?=\\p{XDigit}{2}))(?<unit>(?<=u)\\p{XDigit}{4}|(?<=x)\\p{XDigit}{2})"
                    + "|\\\\(?<quoted>\\p{Punct}|(?-i:[nrt]))",
            Pattern.CASE_INSENSITIVE);

    private final String text;
    /** Where each character, and the end, stands in the original. Null if this is the original. */
    private final int @Nullable [] origins;

    private Spelling(String text, int @Nullable [] origins) {
        this.text = text;
        this.origins = origins;
    }

    /** Every layer, the plainest first and the original last. What looks like an escape may be none, so all count. */
    public static List<Spelling> of(String original) {
        List<Spelling> layers = new ArrayList<>(2);
        Spelling layer = new Spelling(original, null);
        while (layer != null && layers.size() <= MOST_LAYERS) {
            layers.add(0, layer);
            layer = layer.unescaped();
        }
        return layers;
    }

    public String text() {
        return text;
    }

    int origin(int index) {
        return origins == null ? index : origins[index];
    }

    /** Null if there is no escape left. */
    private @Nullable Spelling unescaped() {
        if (text.indexOf('%') < 0 && text.indexOf('&') < 0 && text.indexOf('\\') < 0) {
            return null;
        }
        StringBuilder plain = new StringBuilder(text.length());
        int[] places = new int[text.length() + 1];
        Matcher escape = ESCAPE.matcher(text);
        int at = 0;
        while (at < text.length()) {
            char next = text.charAt(at);
            boolean escapes = (next == '%' || next == '&' || next == '\\')
                    && escape.region(at, text.length()).lookingAt();
            String meant = escapes ? meaning(escape) : null;
            places[plain.length()] = origin(at);
            plain.append(meant == null ? next : meant.charAt(0));
            at = meant == null ? at + 1 : escape.end();
        }
        places[plain.length()] = origin(at);
        return plain.length() == text.length() ? null : new Spelling(plain.toString(), places);
    }

    private static @Nullable String meaning(Matcher escape) {
        if (escape.group("utf8") != null) {
            return new String(HexFormat.of().withPrefix("%").parseHex(escape.group()), UTF_8);
        } else if (escape.group("entity") != null) {
            return ENTITIES.get(escape.group("entity").toLowerCase(Locale.ROOT));
        } else if (escape.group("quoted") != null) {
            return Character.isLetter(escape.group("quoted").charAt(0)) ? "\n" : escape.group("quoted");
        } else if (escape.group("decimal") != null) {
            return Character.toString(Integer.parseInt(escape.group("decimal")));
        }
        return Character.toString(Integer.parseInt(escape.group(escape.group("hex") != null ? "hex" : "unit"), 16));
    }
}
