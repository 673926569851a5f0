package io.headrace.jira.domain;

import io.headrace.jira.client.Jira;
import io.headrace.jira.json.Text;
import io.headrace.jira.lookup.StatusesAndTypes;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers from the live site. Any call can make a request, when a row first needs a list. Thread-safe. */
final class SiteDirectory implements SiteFacts {
    private final Jira jira;

    private final StatusesAndTypes fetched;

    SiteDirectory(Jira jira) {
        this.jira = jira;

        fetched = new StatusesAndTypes(jira);
    }

    @Override
    public Optional<Status> status(String id) {
        return fetched.status(id).map(Status::of);
    }

    @Override
    public @Nullable String untranslatedType(String id) {
        return jira.site().isCloud()
                ? fetched.type(id)
                        .map(type -> Text.of(type.path("untranslatedName")))
                        .orElse(null)
                : null;
    }
}
