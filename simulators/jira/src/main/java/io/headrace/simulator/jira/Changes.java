package io.headrace.simulator.jira;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The items of one changelog entry, as Jira words them. Methods that take old and new values give back the new. */
final class Changes {
    private final SiteState site;
    private final List<History.Change> changes = new ArrayList<>();

    Changes(SiteState site) {
        this.site = site;
    }

    List<History.Change> list() {
        return List.copyOf(changes);
    }

    void add(History.Change change) {
        changes.add(change);
    }

    void text(String field, @Nullable String from, @Nullable String to) {
        changes.add(new History.Change(field, field.toLowerCase(Locale.ROOT), null, from, null, to));
    }

    long item(String field, Kind kind, long from, long to) {
        if (from != to) {
            changes.add(new History.Change(
                    field, field, idOrNull(from), labelOrNull(kind, from), idOrNull(to), labelOrNull(kind, to)));
        }
        return to;
    }

    List<Long> items(String field, String fieldId, Kind kind, List<Long> from, long[] ids) {
        List<Long> to = LongStream.of(ids).boxed().toList();
        Issue.without(from, to::contains)
                .forEach(id -> changes.add(
                        new History.Change(field, fieldId, idOrNull(id), labelOrNull(kind, id), null, null)));
        Issue.without(to, from::contains)
                .forEach(id -> changes.add(
                        new History.Change(field, fieldId, null, null, idOrNull(id), labelOrNull(kind, id))));
        return to;
    }

    long user(String field, String fieldId, long from, long to) {
        People people = site.people;
        changes.add(new History.Change(
                field,
                fieldId,
                from < 0 ? null : people.id(from),
                from < 0 ? null : people.displayName(from),
                to < 0 ? null : people.id(to),
                to < 0 ? null : people.displayName(to)));
        return Math.max(to, People.NOBODY);
    }

    String fieldName(String fieldId) {
        return site.catalogue.get(Kind.FIELDS, CustomValues.number(fieldId)).label();
    }

    void parent(long from, long to, boolean ofSubtask) {
        boolean epicLink = !site.cloud && !ofSubtask;
        changes.add(new History.Change(
                site.cloud ? "IssueParentAssociation" : epicLink ? "Epic Link" : "Parent",
                epicLink ? CustomValues.PREFIX + StandardCatalogue.EPIC_LINK_FIELD : "parent",
                idOrNull(from),
                keyOrNull(from),
                idOrNull(to),
                keyOrNull(to)));
    }

    void due(@Nullable LocalDate from, @Nullable LocalDate to) {
        Function<@Nullable LocalDate, @Nullable String> text = day -> day == null ? null : day + " 00:00:00.0";
        changes.add(new History.Change(
                "duedate",
                "duedate",
                Objects.toString(from, null),
                text.apply(from),
                Objects.toString(to, null),
                text.apply(to)));
    }

    void seconds(Map<String, Long> before, Map<String, Long> after) {
        for (String field : List.of("timeoriginalestimate", "timeestimate", "timespent")) {
            String from = Objects.toString(before.get(field), null);
            String to = Objects.toString(after.get(field), null);
            if (!Objects.equals(from, to)) {
                changes.add(new History.Change(field, field, from, from, to, to));
            }
        }
    }

    void link(long other, boolean added) {
        String key = keyOrNull(other);
        String sentence = "This issue blocks " + key;
        changes.add(
                added
                        ? new History.Change("Link", "issuelinks", null, null, key, sentence)
                        : new History.Change("Link", "issuelinks", key, sentence, null, null));
    }

    void sprints(List<Long> from, List<Long> to) {
        Function<Long, String> name = id -> site.catalogue.get(Kind.SPRINTS, id).label();
        changes.add(new History.Change(
                "Sprint",
                "customfield_" + StandardCatalogue.SPRINT_FIELD,
                joined(from, String::valueOf),
                joined(from, name),
                joined(to, String::valueOf),
                joined(to, name)));
    }

    private @Nullable String labelOrNull(Kind kind, long id) {
        return id == 0 ? null : site.catalogue.get(kind, id).label();
    }

    private @Nullable String keyOrNull(long issueId) {
        Issue other = site.issues.current(issueId);
        return other == null ? null : site.issues.key(other);
    }

    private static @Nullable String idOrNull(long id) {
        return id == 0 ? null : Long.toString(id);
    }

    private static String joined(List<Long> ids, Function<Long, String> text) {
        return ids.stream().map(text).collect(Collectors.joining(", "));
    }
}
