package io.headrace.jira.privacy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;

/** Makes up people who can be searched for, and writes them in the ways that turn up in Jira. */
public final class PlantedPeople {
    /** A part of every id, address and name. No spelling escapes letters or digits. */
    public static final Pattern TRACE = Pattern.compile("(?i)c0ffee00|7770777|planted");

    private static final String UUID_END = "-b67d-43c7-b30d-6b58c0ffee00";
    private static final List<UnaryOperator<String>> ESCAPES = List.of(
            text -> URLEncoder.encode(text, UTF_8),
            text -> URLEncoder.encode(text, UTF_8).replace("+", "%20"),
            text -> escaped(text, "%%%02x"),
            text -> escaped(text, "&#%d;"),
            text -> escaped(text, "&#x%X;"),
            text -> escaped(text, "\\u%04x"),
            text -> text.replace("&", "&amp;")
                    .replace("<", "&lt;")
                    .replace(">", "&gt;")
                    .replace("@", "&commat;"),
            text -> text.replace("\\", "\\\\").replace("\"", "\\\"").replace("/", "\\/"));
    private static final List<String> SETTINGS = List.of(
            "%s",
            "ask %s today",
            "[~accountid:%s]",
            "https://x.example/issues/?jql=assignee = \"%s\"",
            "[Ann Planted|https://x.example/jira/people/%s]",
            "<a href=\"https://x.example/secure/ViewProfile.jspa?accountId=%s\">Ann Planted</a>",
            "from Ann Planted <%s>",
            "{\"owner\":{\"displayName\":\"Ann Planted\",\"id\":\"%s\"}}");

    private PlantedPeople() {}

    public static String identity(RandomGenerator random) {
        int number = random.nextInt();
        return switch (random.nextInt(6)) {
            case 0 -> "5b10ac8d%08xc0ffee00".formatted(number);
            case 1 -> "557058:%08x%s".formatted(number, UUID_END);
            case 2 -> "712020:%08x%s".formatted(number, UUID_END);
            case 3 -> "qm:%08x%s:%08x%s".formatted(number, UUID_END, ~number, UUID_END);
            case 4 -> "JIRAUSER7770777" + random.nextInt(1000);
            default -> "o'planted.%x@mail.example.com".formatted(number);
        };
    }

    /** Either case, under up to two layers of escapes. */
    static UnaryOperator<String> spelling(RandomGenerator random) {
        boolean upper = random.nextInt(4) == 0;
        int[] layers = random.ints(random.nextInt(3), 0, ESCAPES.size()).toArray();
        return text -> {
            String spelt = upper ? text.toUpperCase(Locale.ROOT) : text;
            for (int layer : layers) {
                spelt = ESCAPES.get(layer).apply(spelt);
            }
            return spelt;
        };
    }

    public static String text(RandomGenerator random) {
        return spelling(random)
                .apply(SETTINGS.get(random.nextInt(SETTINGS.size())).formatted(identity(random)));
    }

    private static String escaped(String text, String format) {
        return text.chars()
                .mapToObj(unit -> Character.isLetterOrDigit(unit) ? Character.toString(unit) : format.formatted(unit))
                .collect(joining());
    }
}
