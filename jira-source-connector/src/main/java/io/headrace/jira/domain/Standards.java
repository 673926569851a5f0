package io.headrace.jira.domain;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.domain.StandardStatus;
import io.headrace.domain.StandardType;
import io.headrace.jira.row.Text;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says what Jira's types and statuses count as, by one rule for an issue and for its history. */
final class Standards {
    /** Epics are left out: counting one beside its stories would count the same work twice. */
    private static final Overrides WELL_KNOWN_TYPES = new Overrides(Map.ofEntries(
            wellKnown("Story", StandardType.REQUIREMENT),
            wellKnown("User Story", StandardType.REQUIREMENT),
            wellKnown("Requirement", StandardType.REQUIREMENT),
            wellKnown("Feature", StandardType.REQUIREMENT),
            wellKnown("New Feature", StandardType.REQUIREMENT),
            wellKnown("Improvement", StandardType.REQUIREMENT),
            wellKnown("Bug", StandardType.BUG),
            wellKnown("Defect", StandardType.BUG),
            wellKnown("Incident", StandardType.INCIDENT),
            wellKnown("[System] Incident", StandardType.INCIDENT),
            wellKnown("Task", StandardType.TASK)));

    private final DomainSettings settings;
    private final Directory directory;

    Standards(DomainSettings settings, Directory directory) {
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
        String known = WELL_KNOWN_TYPES.find(name);
        if (known == null) {
            known = WELL_KNOWN_TYPES.find(
                    directory.untranslatedType(issueType.path("id").asText()));
        }
        return known != null ? known : name.toUpperCase(Locale.ROOT);
    }

    /** Null if the status has no override and its category is unknown. */
    @Nullable
    String status(JsonNode issueType, Directory.Status status) {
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

    private static Map.Entry<String, String> wellKnown(String name, StandardType type) {
        return Map.entry(name, type.name());
    }
}
