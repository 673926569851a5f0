package io.headrace.jira.privacy;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.json.Text;
import org.jspecify.annotations.Nullable;

/** Reads Jira's user objects as they are. What goes into a record goes through {@link Privacy} instead. */
public final class People {
    private People() {}

    /** The identity that survives a rename: the account id on Cloud, the user key on Data Center. */
    public static @Nullable String id(JsonNode user) {
        String accountId = Text.of(user.path("accountId"));
        if (accountId != null) {
            return accountId;
        }
        String key = Text.of(user.path("key"));
        return key != null ? key : Text.of(user.path("name"));
    }

    /** What JQL accepts: the account id on Cloud, the user name on Data Center. */
    public static @Nullable String name(JsonNode user) {
        String accountId = Text.of(user.path("accountId"));
        return accountId != null ? accountId : Text.of(user.path("name"));
    }

    /** Recognises a user where no schema says that it is one. */
    public static boolean isUser(JsonNode node) {
        return node.has("accountId") || node.has("emailAddress") || (node.has("displayName") && node.has("name"));
    }
}
