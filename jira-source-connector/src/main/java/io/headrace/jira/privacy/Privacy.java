package io.headrace.jira.privacy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.json.Text;
import io.headrace.mirror.row.Fingerprint;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Applies {@code personal.data} to single values. Null stays null. */
public final class Privacy {
    public static final Privacy KEEP = new Privacy(Mode.KEEP, null);
    public static final Privacy DROP = new Privacy(Mode.DROP, null);

    private static final String ALGORITHM = "HmacSHA256";
    private static final int PSEUDONYM_BYTES = 16;
    // Every repetition is bounded, so that a scan is linear in the length of the text. A short look behind spares
    // most characters the long one.
    private static final Pattern PERSON_IN_TEXT = Pattern.compile("\\[~(?:account[iI]d:)?(?<mention>[^\\]\\n]{1,255}+)]"
            + "|<a\\s(?<anchor>[^<>]{0,2000}?(?:user-hover|ViewProfile\\.jspa|/people/)[^<>]{0,2000}+)>[^<]{0,500}+</a>"
            + "|(?<=[=/])(?<=[?&;](?:accountId|username)=|ViewProfile\\.jspa\\?name=|/people/)(?<link>[\\w.:%@+-]{1,255}+)"
            + "|(?<![\\p{L}\\p{N}._%+-])(?<email>(?:(?!%40)[\\p{L}\\p{N}._%+-]){1,255}+(?:@|%40)"
            + "[\\p{L}\\p{N}-]{1,63}+"
            + "(?:\\.[\\p{L}\\p{N}-]{1,63}+){1,10}+)");
    /** Every match holds one of these, and they are far cheaper to look for. */
    private static final List<String> SIGNS_OF_A_PERSON = List.of("[~", "@", "%40", "=", "/people/");

    private static final Pattern PERSON_IN_ANCHOR =
            Pattern.compile("(?:data-account-id=\"|accountId=|[?&;]name=|/people/|rel=\")([^\"&]+)");

    public enum Mode {
        KEEP,
        PSEUDONYMIZE,
        DROP
    }

    private final Mode mode;
    private final @Nullable SecretKeySpec key;

    private Privacy(Mode mode, @Nullable SecretKeySpec key) {
        this.mode = mode;
        this.key = key;
    }

    public static Privacy pseudonymize(String secret) {
        return new Privacy(Mode.PSEUDONYMIZE, new SecretKeySpec(secret.getBytes(UTF_8), ALGORITHM));
    }

    public Mode mode() {
        return mode;
    }

    /** A hash that changes with the mode and with the key. */
    public int shape() {
        return Fingerprint.of(mode, id("shape"));
    }

    /** What {@code personal.data} adds to the restrictions of a stream that it can alter, given its {@link #shape()}. */
    public static Set<Integer> restrictions(int shape) {
        return shape == KEEP.shape() ? Set.of() : Set.of(shape);
    }

    /** An account id or a user key. */
    public @Nullable String id(@Nullable String id) {
        if (id == null || mode == Mode.DROP) {
            return null;
        }
        return mode == Mode.KEEP ? id : pseudonym(id);
    }

    /** The stable identity of a user object. */
    public @Nullable String idOf(JsonNode user) {
        return id(People.id(user));
    }

    /** The name that JQL accepts for a user object. A person has one pseudonym for all names and ids. */
    public @Nullable String nameOf(JsonNode user) {
        return mode == Mode.KEEP ? People.name(user) : idOf(user);
    }

    public @Nullable String displayNameOf(JsonNode user) {
        return mode == Mode.KEEP ? Text.of(user.path("displayName")) : idOf(user);
    }

    /** Anything else about a person: an e-mail address, an avatar, a time zone, an IP address. */
    public <T> @Nullable T detail(@Nullable T value) {
        return mode == Mode.KEEP ? value : null;
    }

    /** Text that people wrote. */
    public @Nullable String text(@Nullable String text) {
        return mode == Mode.DROP ? null : withoutPeople(text);
    }

    /** Text that is sent in every mode, less its mentions, profile links and e-mail addresses. */
    public @Nullable String withoutPeople(@Nullable String text) {
        if (text == null || mode == Mode.KEEP || SIGNS_OF_A_PERSON.stream().noneMatch(text::contains)) {
            return text;
        }
        Matcher matcher = PERSON_IN_TEXT.matcher(text);
        StringBuilder result = new StringBuilder();
        while (matcher.find()) {
            matcher.appendReplacement(result, mode == Mode.DROP ? "" : replacement(matcher));
        }
        return matcher.appendTail(result).toString();
    }

    private String replacement(Matcher found) {
        if (found.group("email") != null) {
            return pseudonym(unescapeId(found.group("email")).toLowerCase(Locale.ROOT));
        }
        if (found.group("link") != null) {
            return pseudonym(unescapeId(found.group("link")));
        }
        String person = found.group("mention");
        if (person == null) {
            Matcher inAnchor = PERSON_IN_ANCHOR.matcher(found.group("anchor"));
            person = inAnchor.find() ? unescapeId(inAnchor.group(1)) : found.group();
        }
        return "[~" + pseudonym(person) + "]";
    }

    /** The two characters of account ids and user names that a URL escapes. */
    private static String unescapeId(String id) {
        return id.replace("%3A", ":").replace("%40", "@");
    }

    private String pseudonym(String identity) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            return HexFormat.of().formatHex(mac.doFinal(identity.getBytes(UTF_8)), 0, PSEUDONYM_BYTES);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java runtime has " + ALGORITHM, e);
        }
    }

    @Override
    public String toString() {
        return mode.toString();
    }
}
