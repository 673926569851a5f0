package io.headrace.simulator.jira;

import static java.util.stream.Collectors.toSet;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the fields of issues held over time, noted at each edit since this was made. It never reads a history. */
public final class FieldTruth {
    private final Map<Long, NavigableMap<Instant, Map<String, Set<Element>>>> versions = new ConcurrentHashMap<>();

    /** A field's value, or one element of its list. */
    public record Element(@Nullable String id, String text) {
        static Element of(String text) {
            return new Element(null, text);
        }
    }

    public FieldTruth(JiraSimulator jira) {
        jira.site()
                .onEdit((before, issue) -> versions.computeIfAbsent(issue.id, id -> new ConcurrentSkipListMap<>())
                        .put(Instant.ofEpochMilli(issue.updated), valuesOf(jira.state(), issue)));
    }

    /** The fields that had a value, by id, but for long texts and rank. None before the issue's creation. */
    public Map<String, Set<Element>> at(long issueId, Instant time) {
        return Optional.ofNullable(versions.get(issueId))
                .map(all -> all.floorEntry(time))
                .map(Map.Entry::getValue)
                .orElse(Map.of());
    }

    static Element element(SiteState site, Kind kind, long id) {
        return new Element(Long.toString(id), site.catalogue.get(kind, id).label());
    }

    static Element person(SiteState site, long user) {
        return new Element(site.people.id(user), site.people.displayName(user));
    }

    private static Map<String, Set<Element>> valuesOf(SiteState site, Issue issue) {
        Map<String, Set<Element>> values = new TreeMap<>();
        BiConsumer<String, Stream<Element>> put = (field, elements) -> values.put(field, elements.collect(toSet()));
        BiFunction<Kind, List<Long>, Stream<Element>> items =
                (kind, ids) -> ids.stream().filter(id -> id != 0).map(id -> element(site, kind, id));
        put.accept("status", items.apply(Kind.STATUSES, List.of(issue.status)));
        put.accept("priority", items.apply(Kind.PRIORITIES, List.of(issue.priority)));
        put.accept("resolution", items.apply(Kind.RESOLUTIONS, List.of(issue.resolution)));
        put.accept("issuetype", items.apply(Kind.ISSUE_TYPES, List.of(issue.type)));
        put.accept("project", items.apply(Kind.PROJECTS, List.of(issue.project)));
        put.accept("security", items.apply(Kind.SECURITY_LEVELS, List.of(issue.securityLevel)));
        put.accept("components", items.apply(Kind.COMPONENTS, issue.components));
        put.accept("fixVersions", items.apply(Kind.VERSIONS, issue.fixVersions));
        put.accept("versions", items.apply(Kind.VERSIONS, issue.affectedVersions));
        put.accept(CustomValues.PREFIX + StandardCatalogue.SPRINT_FIELD, items.apply(Kind.SPRINTS, issue.sprints));
        Map.of("creator", issue.creator(), "assignee", issue.assignee, "reporter", issue.reporter)
                .forEach((field, user) -> put.accept(field, user < 0 ? Stream.empty() : Stream.of(person(site, user))));
        put.accept("issuekey", Stream.of(Element.of(site.issues.key(issue))));
        put.accept("summary", Stream.of(Element.of(issue.summary)));
        put.accept("duedate", Stream.ofNullable(issue.due).map(day -> Element.of(day.toString())));
        put.accept("labels", issue.labels.stream().map(Element::of));
        put.accept(
                "attachment",
                issue.attachments.stream().map(file -> new Element(Long.toString(file.id()), file.filename())));
        put.accept(
                "parent",
                Stream.ofNullable(site.issues.current(issue.parent))
                        .map(parent -> new Element(Long.toString(parent.id), site.issues.key(parent))));
        put.accept(
                "issuelinks",
                issue.links.stream()
                        .flatMap(link -> Stream.ofNullable(site.issues.current(link.otherIssueId()))
                                .map(site.issues::key)
                                .map(key -> new Element(key, (link.outward() ? "blocks " : "is blocked by ") + key))));
        IssueShapes.seconds(issue)
                .forEach((field, seconds) ->
                        put.accept(field, seconds == 0 ? Stream.empty() : Stream.of(Element.of(seconds.toString()))));
        issue.choices.forEach((field, choice) -> put.accept(field, choice.meant().stream()));
        values.values().removeIf(Set::isEmpty);
        return values;
    }
}
