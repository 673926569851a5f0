package io.headrace.jira.privacy;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.json.Text;
import org.jspecify.annotations.Nullable;

/** What a column says about people, and so what {@code personal.data} does to it. */
public enum PrivacyClass {
    NONE,
    /** An account id or user key, or the stable identity of a user object. */
    PERSON_ID,
    /** The name that JQL accepts for a user object. */
    PERSON_NAME,
    /** The display name of a user object. */
    PERSON_DISPLAY_NAME,
    /** Anything else about a person. Sent only when personal data is kept. */
    PERSON_DETAIL,
    /** A struct about one person, whose own columns are classed. Null when personal data is dropped. */
    PERSON,
    /** Text that people wrote. */
    FREE_TEXT,
    /** The value of a custom field or of a change. It is masked when it is read, by the class of its own field. */
    FIELD_VALUE;

    public boolean hides(Privacy privacy) {
        return switch (privacy.mode()) {
            case KEEP -> false;
            case PSEUDONYMIZE -> this == PERSON_DETAIL;
            case DROP -> this != NONE && this != FIELD_VALUE;
        };
    }

    public @Nullable String text(JsonNode node, Privacy privacy) {
        return switch (this) {
            case PERSON_ID -> node.isObject() ? privacy.idOf(node) : privacy.id(Text.of(node));
            case PERSON_NAME -> node.isObject() ? privacy.nameOf(node) : privacy.id(Text.of(node));
            case PERSON_DISPLAY_NAME -> privacy.displayNameOf(node);
            case FREE_TEXT -> privacy.text(Text.of(node));
            case NONE, PERSON_DETAIL, PERSON, FIELD_VALUE -> Text.of(node);
        };
    }

    public boolean readsUserObjects() {
        return this == PERSON_ID || this == PERSON_NAME || this == PERSON_DISPLAY_NAME;
    }
}
