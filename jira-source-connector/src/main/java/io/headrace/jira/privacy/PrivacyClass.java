package io.headrace.jira.privacy;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.json.Text;
import org.jspecify.annotations.Nullable;

/**
 * What a column or a field says about people, and so what {@code personal.data} does to it. The constants run from the
 * least guarded to the most.
 */
public enum PrivacyClass {
    /** Not about people, though someone may still have typed an address or an id into it. */
    NONE,
    /** The value of a custom field or of a change. It was masked when it was read, by the class of its own field. */
    FIELD_VALUE,
    /** Free text that the settings ask for by name. It is sent in every mode, less the people it mentions. */
    REQUESTED_TEXT,
    /** Text that people wrote. */
    FREE_TEXT,
    /** A struct about one person, whose own columns are classed. Null when personal data is dropped. */
    PERSON,
    /** An account id or user key, or the stable identity of a user object. */
    PERSON_ID,
    /** The name that JQL accepts for a user object. */
    PERSON_NAME,
    /** The display name of a user object. */
    PERSON_DISPLAY_NAME,
    /** Anything else about a person. Sent only when personal data is kept. */
    PERSON_DETAIL,
    /** Text of which nothing is known. It could be anything, so it is sent only when personal data is kept. */
    UNDECLARED;

    /** Whether every value of this class becomes null. */
    public boolean hides(Privacy privacy) {
        return switch (this) {
            case NONE, FIELD_VALUE, REQUESTED_TEXT -> false;
            case FREE_TEXT, PERSON, PERSON_ID, PERSON_NAME, PERSON_DISPLAY_NAME -> privacy.mode() == Privacy.Mode.DROP;
            case PERSON_DETAIL, UNDECLARED -> privacy.mode() != Privacy.Mode.KEEP;
        };
    }

    /** What may be sent of a text of this class. */
    public @Nullable String mask(@Nullable String text, Privacy privacy) {
        return switch (this) {
            case FIELD_VALUE -> text;
            case NONE, REQUESTED_TEXT -> privacy.withoutPeople(text);
            case FREE_TEXT -> privacy.text(text);
            case PERSON_ID, PERSON_NAME, PERSON_DISPLAY_NAME -> privacy.id(text);
            case PERSON, PERSON_DETAIL, UNDECLARED -> privacy.detail(text);
        };
    }

    /** What may be sent of a JSON value of this class, as text. */
    public @Nullable String text(JsonNode node, Privacy privacy) {
        if (this == PERSON_DISPLAY_NAME) {
            return privacy.displayNameOf(node);
        }
        if (readsUserObjects() && node.isObject()) {
            return this == PERSON_ID ? privacy.idOf(node) : privacy.nameOf(node);
        }
        return mask(Text.of(node), privacy);
    }

    public boolean readsUserObjects() {
        return this == PERSON_ID || this == PERSON_NAME || this == PERSON_DISPLAY_NAME;
    }
}
