package io.headrace.jira.privacy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.json.Text;
import io.headrace.mirror.row.Fingerprint;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.Set;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Applies {@code personal.data} to single values. Null stays null. */
public final class Privacy {
    public static final Privacy KEEP = new Privacy(Mode.KEEP, null);
    public static final Privacy DROP = new Privacy(Mode.DROP, null);

    private static final String ALGORITHM = "HmacSHA256";
    private static final int PSEUDONYM_BYTES = 16;
    /** Raised whenever the rules mask more than before, so that rows sent under the old ones are replaced. */
    private static final int RULES_REVISION = 2;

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

    /** A hash that changes with the mode, the key and the rules of masking. */
    public int shape() {
        return mode == Mode.KEEP ? keying() : Fingerprint.of(keying(), RULES_REVISION);
    }

    /** A hash that changes only when a person's id does. It is part of stored keys, so no release may alter it. */
    public int keying() {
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

    /** Text that is sent in every mode, less the people in it. Null if nothing else is left. */
    public @Nullable String withoutPeople(@Nullable String text) {
        if (text == null || mode == Mode.KEEP) {
            return text;
        }
        String masked = MaskedText.of(text, this::replacement);
        return masked.isEmpty() && !text.isEmpty() ? null : masked;
    }

    /** Text less the names that stand beside people. The people stay, so it must still be masked. */
    public String withoutNames(String text) {
        return mode == Mode.KEEP ? text : MaskedText.of(text, person -> text.substring(person.start(), person.end()));
    }

    /** An app's JSON, less the people in it. */
    public JsonNode jsonWithoutPeople(JsonNode json) {
        return mode == Mode.KEEP ? json : new MaskedJson(this).of(json);
    }

    /** Text in a key. Dropping a person from it could make two keys alike, so then there is no key. */
    public @Nullable String key(@Nullable String text) {
        return mode == Mode.DROP && findsPeople(text) ? null : withoutPeople(text);
    }

    /** Whether {@link #withoutPeople} alters the text. */
    public boolean findsPeople(@Nullable String text) {
        return text != null
                && mode != Mode.KEEP
                && !MaskedText.of(text, person -> "").equals(text);
    }

    private String replacement(Sighting person) {
        if (mode == Mode.DROP) {
            return "";
        }
        String pseudonym = pseudonym(person.identity());
        return person.isMention() ? "[~" + pseudonym + "]" : pseudonym;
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
