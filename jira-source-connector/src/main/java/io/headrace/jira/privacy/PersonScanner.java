package io.headrace.jira.privacy;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds account ids, user keys, addresses, mentions and profile links in one {@link Spelling} of a text. It makes one
 * pass, and tries a bounded pattern only at a character that calls for it.
 */
final class PersonScanner {
    private static final int LONGEST_NAME = 255;
    private static final int PLAIN_ID_LENGTH = 24;
    /** From here on come the scripts that put no space around an address. */
    private static final char FIRST_IDEOGRAPHIC = 0x2E80;

    private static final String UUID = "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";
    private static final Pattern PREFIXED_ID = Pattern.compile("(?i)(?:\\d{5,6}|ug):" + UUID + "|qm:(?:" + UUID
            + "|\\p{XDigit}{8,36})(?::(?:" + UUID + "|\\p{XDigit}{8,36}))?");
    private static final Pattern USER_KEY = Pattern.compile("(?i)JIRAUSER\\d{1,19}");
    private static final Pattern CASELESS = Pattern.compile(PREFIXED_ID.pattern() + "|\\p{XDigit}{24}|[^@]++@.++");
    private static final Pattern MENTION = Pattern.compile("(?i)\\[~(?:accountid:)?([^\\]\\n]{1,255}+)]");
    private static final Pattern LINKED =
            Pattern.compile("(?i)(?<=[?&;](?:accountId|username|userKey|ownerId)=|ViewProfile\\.jspa\\?name=|/people/)"
                    + "(?!team/|search\\b)[\\p{L}\\p{N}_.:@+-]{1,255}(?<![.:])");
    /** Neither a package's version nor an image's scale is a domain. */
    private static final Pattern DOMAIN = Pattern.compile("(?i)(?!\\dx\\.(?:png|jpe?g|gif|svg|webp)\\b)"
            + "(?:[\\p{L}\\p{N}_-]{1,63}+\\.){1,10}(?:xn--[a-z\\d-]{1,59}|[a-z][a-z\\d]{0,62}|\\p{L}{2,63})"
            + "|\\d{1,3}(?:\\.\\d{1,3}){3}");

    private final String text;
    private final List<Sighting> found = new ArrayList<>(0);

    private PersonScanner(String text) {
        this.text = text;
    }

    /** In order, and without overlaps. */
    static List<Sighting> scan(String text) {
        return new PersonScanner(text).scan();
    }

    /** An id or an address means the same in either case. A user name may not. */
    static String identity(String written) {
        if (USER_KEY.matcher(written).matches()) {
            return written.toUpperCase(Locale.ROOT);
        }
        return CASELESS.matcher(written).matches() ? written.toLowerCase(Locale.ROOT) : written;
    }

    private List<Sighting> scan() {
        int hexDigits = 0;
        for (int at = 0; at <= text.length(); at++) {
            char next = at < text.length() ? text.charAt(at) : ' ';
            if (HexFormat.isHexDigit(next)) {
                hexDigits++;
                continue;
            }
            if (hexDigits == PLAIN_ID_LENGTH) {
                plainId(at - PLAIN_ID_LENGTH, at);
            }
            hexDigits = 0;
            switch (next) {
                case '@' -> address(at);
                case ':' -> prefixedId(at);
                case '~' -> mention(at - 1);
                case '=' -> match(LINKED, at + 1);
                case '/' -> {
                    if (text.regionMatches(true, at, "/people/", 0, 8)) {
                        match(LINKED, at + 8);
                    }
                }
                case 'J', 'j' -> {
                    if (text.regionMatches(true, at, "JIRAUSER", 0, 8)) {
                        match(USER_KEY, at);
                    }
                }
                default -> {}
            }
        }
        return found;
    }

    /** Such an id starts with the time it was made, so other runs of decimal digits are numbers. */
    private void plainId(int start, int end) {
        char first = text.charAt(start);
        if (first == '5' || first == '6' || !text.substring(start, end).chars().allMatch(Character::isDigit)) {
            add(start, end);
        }
    }

    private void prefixedId(int colon) {
        int start = colon;
        while (start > 0 && colon - start < 6 && Character.isDigit(text.charAt(start - 1))) {
            start--;
        }
        if (colon >= 2 && colon + 8 < text.length() && HexFormat.isHexDigit(text.charAt(colon + 8))) {
            match(PREFIXED_ID, start == colon ? colon - 2 : start);
        }
    }

    private void mention(int start) {
        Matcher mention = start < 0 ? null : at(MENTION, start);
        if (mention != null) {
            add(new Sighting(start, mention.end(), identity(mention.group(1)), true));
        }
    }

    private void address(int sign) {
        int start = sign;
        while (start > 0 && sign - start < LONGEST_NAME && isInMailbox(text.charAt(start - 1), text.charAt(sign - 1))) {
            start--;
        }
        while (start < sign - 1 && !Character.isLetterOrDigit(text.charAt(start))) {
            start++;
        }
        Matcher domain = start < sign ? at(DOMAIN, sign + 1) : null;
        if (domain != null) {
            add(start, domain.end());
        }
    }

    private static boolean isInMailbox(char character, char last) {
        return Character.isLetterOrDigit(character)
                ? character < FIRST_IDEOGRAPHIC || last >= FIRST_IDEOGRAPHIC
                : "._%+-'".indexOf(character) >= 0;
    }

    private void match(Pattern pattern, int start) {
        Matcher match = at(pattern, start);
        if (match != null) {
            add(start, match.end());
        }
    }

    private @Nullable Matcher at(Pattern pattern, int start) {
        Matcher matcher = pattern.matcher(text).region(start, text.length()).useTransparentBounds(true);
        return matcher.lookingAt() ? matcher : null;
    }

    private void add(int start, int end) {
        add(new Sighting(start, end, identity(text.substring(start, end)), false));
    }

    /** A sighting swallows those inside it, and takes only what an earlier one leaves. */
    private void add(Sighting sighting) {
        while (!found.isEmpty()) {
            Sighting last = found.get(found.size() - 1);
            if (last.end() <= sighting.start()) {
                break;
            } else if (last.end() >= sighting.end()) {
                return;
            } else if (last.start() < sighting.start()) {
                found.add(new Sighting(last.end(), sighting.end(), sighting.identity(), false));
                return;
            }
            found.remove(found.size() - 1);
        }
        found.add(sighting);
    }
}
