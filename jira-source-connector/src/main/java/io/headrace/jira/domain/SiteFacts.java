package io.headrace.jira.domain;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.json.Text;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an issue's domain rows need to know of the site. They reach Jira through this alone. */
interface SiteFacts {
    record Status(@Nullable String name, @Nullable String category) {
        static Status of(JsonNode status) {
            return new Status(
                    Text.of(status.path("name")),
                    Text.of(status.path("statusCategory").path("key")));
        }
    }

    /** Empty for a status that no workflow uses any more. */
    Optional<Status> status(String id);

    /** An issue type's name before Cloud translated it for the account. */
    @Nullable
    String untranslatedType(String id);
}
