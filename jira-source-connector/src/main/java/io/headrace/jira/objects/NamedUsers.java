package io.headrace.jira.objects;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.table.Column;
import java.util.Optional;
import okhttp3.HttpUrl;

/** The user whom a role's actor or an audit entry names. Data Center leaves out the key, so it must be looked up. */
public final class NamedUsers {
    /** Where a row's parents hold the key that was looked up. */
    public static final String KEY = "userKey";

    private static final HttpUrl ANY_SITE = HttpUrl.get("https://jira.invalid");

    private NamedUsers() {}

    public static Optional<String> nameIn(JsonNode item) {
        if (item.path("type").asText().equals("atlassian-user-role-actor")) {
            return Optional.ofNullable(item.path("name").textValue());
        }
        // An author's name can be the display name. The link to the profile has the user name.
        return Optional.ofNullable(ANY_SITE.resolve(item.at("/author/uri").asText()))
                .map(profile -> profile.queryParameter("name"))
                .or(() -> Optional.ofNullable(item.at("/author/name").textValue()));
    }

    /** The key that was looked up, or else what the item itself gives. */
    static Column.Finder keyOr(Column.Finder given) {
        return (item, parents) -> parents.has(KEY) ? parents.get(KEY) : given.find(item, parents);
    }
}
