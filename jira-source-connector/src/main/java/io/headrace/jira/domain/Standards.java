package io.headrace.jira.domain;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.domain.StandardStatus;
import io.headrace.domain.StandardType;
import io.headrace.jira.json.Text;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says what Jira's types and statuses count as, by one rule for an issue and for its history. */
final class Standards {
    /** Jira Service Management puts this before the names of its own types. */
    private static final String SYSTEM = "[System]";

    private final DomainSettings settings;
    private final SiteFacts directory;

    Standards(DomainSettings settings, SiteFacts directory) {
        this.settings = settings;
        this.directory = directory;
    }

    @Nullable
    String type(JsonNode issueType) {
        String name = Text.of(issueType.path("name"));
        String chosen = settings.types().find(name);
        if (chosen != null || name == null) {
            return chosen;
        }
        if (issueType.path("subtask").asBoolean()) {
            return StandardType.SUBTASK.name();
        }
        return wellKnown(name)
                .or(() -> wellKnown(
                        directory.untranslatedType(issueType.path("id").asText())))
                .orElseGet(() -> name.toUpperCase(Locale.ROOT));
    }

    /** Null if the status has no override and its category is unknown. */
    @Nullable
    String status(JsonNode issueType, SiteFacts.Status status) {
        String chosen = settings.statuses().find(issueType.path("name").asText() + '/' + status.name());
        if (chosen == null) {
            chosen = settings.statuses().find(status.name());
        }
        String category = status.category();
        if (chosen != null || category == null) {
            return chosen;
        }
        return switch (category) {
            case "new" -> StandardStatus.TODO.name();
            case "done" -> StandardStatus.DONE.name();
            default -> StandardStatus.IN_PROGRESS.name();
        };
    }

    private static Optional<String> wellKnown(@Nullable String name) {
        return Optional.ofNullable(name)
                .flatMap(given -> StandardType.named(given.replace(SYSTEM, "")))
                .map(Enum::name);
    }
}
