package io.headrace.jira.privacy;

import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the names that stand beside the people in a text. One name beside a pseudonym unmasks it in every stream. */
final class NameScanner {
    private static final int MOST_WORDS = 6;
    private static final int REACH = 300;

    private static final Pattern WIKI_LINK = Pattern.compile(
            "\\[(?<label>(?:[^\\[\\]|\\n]|\\[[^\\[\\]|\\n]{0,80}+]){0,300}+)\\|(?<target>[^\\[\\]|\\n]{1,2000}+)(?:\\|[^\\[\\]\\n]{0,300}+)?]");
    private static final Pattern MARKDOWN_LINK =
            Pattern.compile("\\[(?<label>[^\\[\\]\\n]{0,300}+)]\\((?<target>[^\\[\\s)]{1,2000}+)[^\\[)\\n]{0,300}+\\)");
    private static final Pattern ANCHOR =
            Pattern.compile("(?i)<a[\\s+](?<tag>[^<>]{0,2000}+)>(?:[^<]{1,2000}+|<(?!/?a[\\s+>])){0,40}+</a>");
    private static final Pattern HREF = Pattern.compile("(?i)href=[\"']?([^\"'\\s]++)");
    private static final Pattern ANCHORED = Pattern.compile("(?:data-account-id|data-username|rel)=\"([^\"]++)");
    private static final Pattern TO_A_PERSON = Pattern.compile("(?i)mailto:|/people/|ViewProfile\\.jspa|user-hover|^~");
    /** A property of JSON, of an HTML element, or of an object that Java printed. */
    private static final Pattern NAME_PROPERTY = Pattern.compile(
            "(?i)(?:(?<!file|project|field|status|host|group)name|(?:from|to)String)(?:[\"'][\\s+]?:[\\s+]?|=)"
                    + "(?:\"(?<double>(?:[^\"\\\\\\n]|\\\\.){1,200}+)\"|'(?<single>[^'\\n]{1,200}+)'|(?<==)(?<bare>[^\"',;&|<>)}\\]\\n]{1,200}+))");

    private static final Pattern NAME_AFTER = Pattern.compile(
            " ?\\(\\p{Lu}[\\p{L}.'’-]{0,40}+(?:,? \\p{L}[\\p{L}.'’-]{0,40}+){1,4}+(?<=\\p{Lu}\\p{L}{0,40})\\)");
    private static final Pattern HEADER = Pattern.compile("(?i)\\b(?:from|to|b?cc):\\*? ?([^<>@:\\n]++)$");
    private static final Set<String> PARTICLES =
            Set.of("al", "bin", "da", "de", "del", "den", "der", "di", "dos", "du", "la", "le", "van", "von", "y");

    /** What ordinarily comes before an address in angle brackets, and is no name. */
    private static final Set<String> LEAD_INS = Set.of(
            "address", "and", "as", "ask", "at", "by", "cc", "contact", "e-mail", "email", "for", "from", "is", "mail",
            "of", "on", "or", "the", "to", "use", "user", "via", "with");

    private final String text;
    private final NavigableMap<Integer, Sighting> people = new TreeMap<>();
    private final BitSet names = new BitSet();

    NameScanner(String text, List<Sighting> sightings) {
        this.text = text;
        sightings.forEach(person -> people.put(person.start(), person));
        if (text.contains("</")) {
            ANCHOR.matcher(text)
                    .results()
                    .forEach(anchor -> anchor(anchor.start(), anchor.end(), anchor.start(1), anchor.end(1)));
        }
        if (text.contains("|")) {
            links(WIKI_LINK);
        }
        if (text.contains("](")) {
            links(MARKDOWN_LINK);
        }
        if (text.contains("=") || text.contains("{")) {
            properties();
        }
        people.values().forEach(this::around);
    }

    /** The sightings, with each link to a person as one. */
    Collection<Sighting> people() {
        return people.values();
    }

    /** The characters to leave out. */
    BitSet names() {
        return names;
    }

    private void anchor(int start, int end, int tagStart, int tagEnd) {
        String tag = text.substring(tagStart, tagEnd);
        Sighting person = firstIn(tagStart, tagEnd);
        Matcher href = HREF.matcher(tag);
        if (person == null && tag.contains("user-hover")) {
            Matcher named = ANCHORED.matcher(tag);
            mention(start, end, PersonScanner.identity(named.find() ? named.group(1) : tag));
        } else if (person != null
                && (TO_A_PERSON.matcher(tag).find()
                        || !href.find()
                        || firstIn(tagStart + href.start(1), tagStart + href.end(1)) == null)) {
            mention(start, end, person.identity());
        } else if (person != null) {
            names.set(start, tagStart + href.start(1));
            names.set(tagStart + href.end(1), end);
        }
    }

    /** A link to a person becomes a mention. Any other link that holds one, such as a search, loses its label. */
    private void links(Pattern pattern) {
        for (Matcher link = pattern.matcher(text); link.find(); ) {
            Sighting person = firstIn(link.start("target"), link.end("target"));
            String target = link.group("target");
            if (person == null && target.startsWith("~")) {
                mention(link.start(), link.end(), PersonScanner.identity(target.substring(1)));
            } else if (person != null && TO_A_PERSON.matcher(target).find()) {
                mention(link.start(), link.end(), person.identity());
            } else if (person != null) {
                names.set(link.start() + 1, link.start("target"));
                names.set(link.end("target"), link.end());
                names.set(link.start());
            }
        }
    }

    private void properties() {
        for (Matcher property = NAME_PROPERTY.matcher(text); property.find(); ) {
            int group = property.start("double") >= 0 ? 1 : property.start("single") >= 0 ? 2 : 3;
            int start = property.start(group);
            int end = property.end(group);
            Map.Entry<Integer, Sighting> before = people.lowerEntry(end);
            boolean isPerson = before != null && before.getValue().end() > start;
            if (!isPerson && firstIn(start - 4 * REACH, end + 4 * REACH) != null) {
                names.set(start, end);
            }
        }
    }

    /** {@code Name <address>}, {@code Name (id)}, {@code Name [mailto:address]} and {@code address (Name)}. */
    private void around(Sighting person) {
        Map.Entry<Integer, Sighting> previous = people.lowerEntry(person.start());
        int limit = Math.max(previous == null ? 0 : previous.getValue().end(), person.start() - REACH);
        int opening = person.start() - (text.regionMatches(true, person.start() - 7, "mailto:", 0, 7) ? 7 : 0);
        int bracket = opening;
        while (bracket > limit && "<([".indexOf(text.charAt(bracket - 1)) >= 0) {
            bracket--;
        }
        int name = bracket <= limit ? bracket : nameBefore(bracket, limit, person, bracket < opening);
        if (name < bracket) {
            names.set(name, person.start());
            for (int at = person.end();
                    at < Math.min(text.length(), person.end() + opening - bracket)
                            && ">)]".indexOf(text.charAt(at)) >= 0;
                    at++) {
                names.set(at);
            }
        }
        Matcher after = NAME_AFTER.matcher(text).region(person.end(), text.length());
        if (after.lookingAt()) {
            names.set(after.start(), after.end());
        }
    }

    /** Where the name starts, or {@code end} if there is none. Without a bracket, only words of the address count. */
    private int nameBefore(int end, int limit, Sighting person, boolean bracketed) {
        int at = skipBack(end, limit, bracketed ? " +\u00a0*_" : " +\u00a0:,-");
        if (bracketed && at > limit) {
            String before = text.substring(limit, at);
            char last = text.charAt(at - 1);
            int opener = last == '"' || last == '\''
                    ? before.lastIndexOf(last, before.length() - 2)
                    : last == ')' ? before.lastIndexOf('(') : -1;
            Matcher header = HEADER.matcher(before);
            if (opener >= 0 && last != ')') {
                return limit + opener;
            } else if (text.charAt(end) == '<' && header.find()) {
                return limit + header.start(1);
            } else if (opener >= 0) {
                at = skipBack(limit + opener, limit, " ");
            }
        }
        String address = person.identity().contains("@") ? person.identity() : "";
        int name = end;
        boolean anyCapital = false;
        for (int words = 0; words < MOST_WORDS; words++) {
            int start = at;
            while (start > limit && isInName(text.charAt(start - 1))) {
                start--;
            }
            String word = text.substring(start, at);
            String lower = word.toLowerCase(Locale.ROOT);
            if (word.isEmpty() || (word.endsWith(".") && word.length() > 4)) {
                break;
            }
            boolean capital =
                    word.chars().anyMatch(letter -> Character.isLetter(letter) && !Character.isLowerCase(letter));
            boolean inAddress = word.length() > 2 && address.contains(lower);
            boolean uncapitalised = !anyCapital && words < 2 && text.charAt(end) == '<' && !LEAD_INS.contains(lower);
            anyCapital |= capital;
            if (bracketed ? capital || inAddress || uncapitalised : capital && inAddress) {
                name = start;
            } else if (!PARTICLES.contains(lower)) {
                break;
            }
            at = skipBack(start, limit, " +\u00a0\u3000,");
        }
        return name;
    }

    private static boolean isInName(char character) {
        return Character.isLetter(character)
                || Character.getType(character) == Character.NON_SPACING_MARK
                || ".'’-".indexOf(character) >= 0;
    }

    private int skipBack(int end, int limit, String characters) {
        int at = end;
        while (at > limit && characters.indexOf(text.charAt(at - 1)) >= 0) {
            at--;
        }
        return at;
    }

    private @Nullable Sighting firstIn(int start, int end) {
        Map.Entry<Integer, Sighting> first = people.ceilingEntry(start);
        return first == null || first.getKey() >= end ? null : first.getValue();
    }

    private void mention(int start, int end, String identity) {
        Map.Entry<Integer, Sighting> before = people.lowerEntry(start);
        Map.Entry<Integer, Sighting> last = people.lowerEntry(end);
        if ((before == null || before.getValue().end() <= start)
                && (last == null || last.getValue().end() <= end)) {
            people.subMap(start, end).clear();
            people.put(start, new Sighting(start, end, identity, true));
        }
    }
}
