package io.headrace.jira.issue;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.json.Times;
import io.headrace.jira.table.RowStream;
import io.headrace.mirror.row.Row;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Renders issues into the rows of every enabled stream that an issue owns. Thread-safe. */
public final class Families {
    public static final String ISSUES = "issues";
    private static final Logger LOG = LoggerFactory.getLogger(Families.class);

    private final RecordSettings settings;
    private final String site;
    private final IssueStream issues;
    private final Map<String, OwnedStream> streams = new LinkedHashMap<>();
    private final List<OwnedStream> enabled;
    private final AtomicReference<String> loggedChoice = new AtomicReference<>("");

    /**
     * Throws a {@code ConfigException} if the settings name a field that the issue record lacks.
     *
     * @param siteAddress the address that people open, with its context path and no trailing slash
     * @param isEnabled takes a stream's name
     * @param others owned streams that are declared elsewhere
     */
    public Families(
            RecordSettings settings,
            String siteAddress,
            Predicate<String> isEnabled,
            List<? extends OwnedStream> others) {
        this.settings = settings;
        site = siteAddress;
        issues = new IssueStream(settings, siteAddress);
        List<OwnedStream> all = new ArrayList<>(List.of(issues));
        all.addAll(ChildStreams.all(settings));
        all.addAll(others);
        all.forEach(stream -> streams.put(stream.name(), stream));
        enabled = all.stream().filter(stream -> isEnabled.test(stream.name())).toList();
    }

    /** Throws a {@code ConfigException} if the settings name a field that the issue record lacks. */
    public static void check(RecordSettings settings) {
        IssueFields.chosen(settings, "");
    }

    /**
     * Whether the issue has service-desk comments that do not say if they are internal. Data Center tells only when
     * they are read with {@code expand=properties}; until then they can be neither marked nor passed as public.
     */
    public static boolean lacksCommentProperties(JsonNode issue) {
        return RestrictedParts.hasUnmarkedComments(issue);
    }

    /** Every stream that an issue owns, enabled or not, by name. */
    public Map<String, OwnedStream> streams() {
        return Collections.unmodifiableMap(streams);
    }

    /** The streams that take the lists of an issue too large for one record. */
    public static Collection<String> spillStreams() {
        return IssueStream.SPILLS.values();
    }

    /** Logs which of the site's fields were recognised, unless that is as it was last time. */
    public void logChoice(FieldCatalog catalog) {
        String choice = catalog.describeChoice(settings);
        if (!choice.equals(loggedChoice.getAndSet(choice))) {
            LOG.info("Jira's fields for {}", settings.privacy().withoutPeople(choice));
        }
    }

    /** The key of an issue that seems to be an epic, whose id its issues will need. */
    public static Optional<String> keyIfEpic(JsonNode issue) {
        return Epic.keyOf(issue);
    }

    /** The key of the issue's epic, if {@link #render} needs its id and the issue does not give it. */
    public Optional<String> epicToLookUp(JsonNode issue, FieldCatalog catalog) {
        return enabled.contains(issues) && issues.hasEpicId()
                ? Epic.of(issue, catalog).filter(epic -> epic.id() == null).map(Epic::key)
                : Optional.empty();
    }

    public Needs needs(FieldCatalog catalog) {
        Needs needs = enabled.stream()
                .map(stream -> stream.needs(catalog))
                .reduce(Needs.fields("created", "updated"), Needs::and);
        return settings.withholds() ? needs.and(RestrictedParts.needsBeside(needs)) : needs;
    }

    /** Converts an issue that is complete as to {@link #needs}. Only its id must be sound; the JSON is not changed. */
    public Family render(JsonNode completeIssue, FieldCatalog catalog) {
        return render(completeIssue, catalog, Map.of());
    }

    /** Also takes the id of the {@link #epicToLookUp}, by its key. */
    public Family render(JsonNode completeIssue, FieldCatalog catalog, Map<String, Long> epicIds) {
        boolean withheld = settings.withholds() && RestrictedParts.hasSecurityLevel(completeIssue);
        JsonNode json = settings.withholds() ? RestrictedParts.withoutRestrictedParts(completeIssue) : completeIssue;
        IssueView issue = new IssueView(json, catalog, settings, site, epicIds);
        Map<RowStream, List<Row>> rows = new LinkedHashMap<>();
        for (OwnedStream stream : enabled) {
            rows.put(stream, withheld ? List.of() : stream.rows(issue));
        }
        if (rows.getOrDefault(issues, List.of()).stream().anyMatch(IssueStream::hasSpilled)) {
            for (String name : issues.spillStreams()) {
                OwnedStream stream = Objects.requireNonNull(streams.get(name));
                rows.computeIfAbsent(stream, absent -> stream.rows(issue));
            }
        }
        return new Family(
                issue.id(),
                issue.key(),
                Times.instant(issue.field("created")),
                Times.instant(issue.field("updated")),
                Collections.unmodifiableMap(rows),
                issue.warnings(),
                settings.withholds() ? RestrictedParts.hashOfWithheld(completeIssue, json) : 0);
    }
}
