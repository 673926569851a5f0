package io.headrace.jira.issue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.field.CustomField;
import io.headrace.jira.field.FieldKind;
import io.headrace.jira.field.SprintField;
import io.headrace.jira.history.Change;
import io.headrace.jira.history.History;
import io.headrace.jira.json.Elements;
import io.headrace.jira.json.Numbers;
import io.headrace.jira.json.Text;
import io.headrace.jira.privacy.Privacy;
import io.headrace.jira.privacy.PrivacyClass;
import io.headrace.jira.table.Reading;
import io.headrace.jira.text.TextConverter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One issue as its streams see it, with what several of them need worked out once. For one thread.
 *
 * <p>Withheld content is already gone. Personal data is not, except from {@link #changes()}: what a stream takes from
 * the JSON is masked by the privacy class of the column that it goes into.
 */
public final class IssueView {
    private final JsonNode json;
    private final FieldCatalog catalog;
    private final RecordSettings settings;
    private final String site;
    private final long id;
    private final Map<String, Long> epicIds;
    private final Set<String> warnings = new TreeSet<>();
    private @Nullable List<JsonNode> sprints;
    private @Nullable List<Change> changes;
    private @Nullable IssueHistory history;
    private @Nullable TextConverter textConverter;

    IssueView(JsonNode json, FieldCatalog catalog, RecordSettings settings, String site, Map<String, Long> epicIds) {
        this.epicIds = epicIds;
        this.json = json;
        this.catalog = catalog;
        this.settings = settings;
        this.site = site;
        id = Objects.requireNonNull(Numbers.int64(json.path("id")), "Jira sent an issue without a numeric id");
    }

    public long id() {
        return id;
    }

    /** JQL and the browser both take the id in place of a key, so it stands in for a missing one. */
    public String key() {
        return Objects.requireNonNullElseGet(Text.of(json.path("key")), () -> Long.toString(id));
    }

    public String url() {
        return site + "/browse/" + key();
    }

    public JsonNode json() {
        return json;
    }

    public JsonNode field(String id) {
        return json.path("fields").path(id);
    }

    public FieldCatalog catalog() {
        return catalog;
    }

    Privacy privacy() {
        return settings.privacy();
    }

    public List<JsonNode> comments() {
        return Elements.objects(field("comment").path("comments"));
    }

    /** The id of one of its comments or worklogs. */
    public static @Nullable Long idOf(JsonNode element) {
        return Numbers.int64(IssueParts.idOf(element));
    }

    public List<JsonNode> worklogs() {
        return Elements.objects(field("worklog").path("worklogs"));
    }

    /** In Cloud's shape on both deployments, by start and then id. */
    public List<JsonNode> sprints() {
        if (sprints == null) {
            List<JsonNode> values = new ArrayList<>();
            for (Map.Entry<String, JsonNode> field : json.path("fields").properties()) {
                if (CustomValue.isPresent(field)
                        && catalog.describe(field.getKey(), field.getValue()).kind() == FieldKind.SPRINT) {
                    values.add(field.getValue());
                }
            }
            sprints = SprintField.read(values);
        }
        return sprints;
    }

    public @Nullable String epicKey() {
        return Epic.of(json, catalog).map(Epic::key).orElse(null);
    }

    @Nullable
    Long epicId() {
        return Epic.of(json, catalog)
                .map(epic -> epic.id() != null ? epic.id() : epicIds.get(epic.key()))
                .orElse(null);
    }

    public @Nullable Double storyPoints() {
        return Numbers.float64(storyPointsValue());
    }

    /** The first number among the story point fields, or else the first value, which its column then reports. */
    JsonNode storyPointsValue() {
        List<JsonNode> values =
                catalog
                        .storyPointsIds(
                                settings, field("project").path("simplified").asBoolean())
                        .stream()
                        .map(this::field)
                        .map(value -> value.isObject() ? value.path("value") : value)
                        .filter(value -> Text.of(value) != null)
                        .toList();
        return values.stream()
                .filter(value -> Numbers.float64(value) != null)
                .findFirst()
                .or(() -> values.stream().findFirst())
                .orElse(MissingNode.getInstance());
    }

    /** An object with whichever it has of {@code originalEstimate}, {@code remainingEstimate} and {@code timeSpent}, each suffixed {@code Minutes}. */
    public JsonNode timeTracking() {
        ObjectNode minutes = JsonNodeFactory.instance.objectNode();
        putMinutes(minutes, "originalEstimate", "timeoriginalestimate");
        putMinutes(minutes, "remainingEstimate", "timeestimate");
        putMinutes(minutes, "timeSpent", "timespent");
        return minutes;
    }

    /** Every item of the history, oldest first, with {@code personal.data} applied to its values. */
    public List<Change> changes() {
        if (changes == null) {
            changes = History.read(
                    json.path("changelog").path("histories"),
                    this::classesOf,
                    this::idOfFieldNamed,
                    settings.privacy());
        }
        return changes;
    }

    IssueHistory history() {
        if (history == null) {
            history = new IssueHistory(this);
        }
        return history;
    }

    TextConverter textConverter() {
        if (textConverter == null) {
            textConverter = settings.textFormat() == RecordSettings.TextFormat.PLAIN
                    ? TextConverter.toPlain(url(), privacy(), json)
                    : TextConverter.toMarkdown(url(), privacy(), json);
        }
        return textConverter;
    }

    RecordSettings settings() {
        return settings;
    }

    Reading newReading() {
        return new Reading(json, settings.privacy());
    }

    void note(List<String> more) {
        warnings.addAll(more);
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }

    private List<PrivacyClass> classesOf(@Nullable String fieldId, String name) {
        return catalog.byIdOrName(fieldId, name).stream()
                .map(field -> field.privacyClass(settings.customFields()))
                .toList();
    }

    /** Of fields that share the name, only one may apply to this issue. */
    private Optional<String> idOfFieldNamed(String name) {
        List<String> named = catalog.named(name).stream().map(CustomField::id).toList();
        List<String> ids = named.size() == 1
                ? named
                : named.stream().filter(id -> !field(id).isMissingNode()).toList();
        return ids.size() == 1 ? Optional.of(ids.get(0)) : Optional.empty();
    }

    private void putMinutes(ObjectNode minutes, String part, String olderField) {
        Long seconds = Numbers.int64(field("timetracking").path(part + "Seconds"));
        if (seconds == null) {
            seconds = Numbers.int64(field(olderField));
        }
        if (seconds != null) {
            minutes.put(part + "Minutes", seconds / 60);
        }
    }
}
