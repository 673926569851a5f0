package io.headrace.simulator.jira;

import io.headrace.simulator.jira.jql.JqlException;
import io.headrace.simulator.jira.jql.Operand;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The JQL fields whose values are things with ids or plain names, and how to read them from an issue. */
final class JqlFields {
    /** An issue matches when one of its values is among those that an operand stands for. */
    record Field(Function<Issue, Collection<?>> values, Function<Operand, List<?>> meanings, boolean needsDetails) {}

    private final SiteState site;
    private final boolean seesProjects;

    JqlFields(SiteState site, boolean seesProjects) {
        this.site = site;
        this.seesProjects = seesProjects;
    }

    @Nullable
    Field find(String name) {
        return switch (name) {
            case "project" -> single(Kind.PROJECTS, issue -> issue.project);
            case "issuetype", "type" -> single(Kind.ISSUE_TYPES, issue -> issue.type);
            case "status" -> single(Kind.STATUSES, issue -> issue.status);
            case "statuscategory" ->
                single(
                        Kind.STATUS_CATEGORIES,
                        issue -> site.catalogue.get(Kind.STATUSES, issue.status).parent());
            case "priority" -> single(Kind.PRIORITIES, issue -> issue.priority);
            case "resolution" -> single(Kind.RESOLUTIONS, issue -> issue.resolution);
            case "level" -> single(Kind.SECURITY_LEVELS, issue -> issue.securityLevel);
            case "component" -> several(Kind.COMPONENTS, issue -> issue.components);
            case "fixversion" -> several(Kind.VERSIONS, issue -> issue.fixVersions);
            case "affectedversion" -> several(Kind.VERSIONS, issue -> issue.affectedVersions);
            case "sprint" -> several(Kind.SPRINTS, issue -> issue.sprints);
            case "assignee" -> new Field(issue -> person(issue.assignee), this::users, false);
            case "reporter", "creator" -> new Field(issue -> person(issue.reporter), this::users, false);
            case "watcher" -> new Field(issue -> issue.watchers, this::users, true);
            case "voter" -> new Field(issue -> issue.voters, this::users, true);
            case "labels" -> new Field(issue -> issue.labels, operand -> List.of(operand.text()), false);
            case "parent", "epic link" ->
                new Field(issue -> ifAny(issue.parent), operand -> ifAny(site.issues.resolve(operand.text())), false);
            default -> custom(name);
        };
    }

    private Field single(Kind kind, ToLongFunction<Issue> value) {
        return new Field(issue -> ifAny(value.applyAsLong(issue)), operand -> items(kind, operand), false);
    }

    private Field several(Kind kind, Function<Issue, List<Long>> values) {
        return new Field(
                issue -> site.catalogue.existing(kind, values.apply(issue)), operand -> items(kind, operand), false);
    }

    private @Nullable Field custom(String name) {
        return site.catalogue.list(Kind.FIELDS).stream()
                .filter(field -> name.equals("cf[" + field.id() + "]") || name.equalsIgnoreCase(field.label()))
                .findFirst()
                .map(field -> new Field(
                        issue -> CustomValues.searchable(site, issue, field),
                        operand -> List.of(operand.text().toLowerCase(Locale.ROOT)),
                        true))
                .orElse(null);
    }

    private List<Long> items(Kind kind, Operand operand) {
        Stream<Item> all = site.catalogue.list(kind).stream();
        Stream<Item> found;
        if (operand.form() == Operand.Form.FUNCTION) {
            found = all.filter(function(kind, operand));
        } else if (operand.isDigits() && site.catalogue.has(kind, Long.parseLong(operand.text()))) {
            found = Stream.of(site.catalogue.get(kind, Long.parseLong(operand.text())));
        } else {
            found = site.catalogue.named(kind, operand.text());
        }
        return found.filter(item -> kind != Kind.PROJECTS || (seesProjects && !item.is("hidden")))
                .map(Item::id)
                .toList();
    }

    private static Predicate<Item> function(Kind kind, Operand operand) {
        return switch (kind + " " + operand.text().toLowerCase(Locale.ROOT)) {
            case "SPRINTS opensprints" -> sprint -> sprint.text("state").equals("active");
            case "SPRINTS closedsprints" -> sprint -> sprint.text("state").equals("closed");
            case "SPRINTS futuresprints" -> sprint -> sprint.text("state").equals("future");
            case "ISSUE_TYPES standardissuetypes" -> type -> type.number("level") >= 0;
            case "ISSUE_TYPES subtaskissuetypes" -> type -> type.number("level") < 0;
            case "VERSIONS releasedversions" -> version -> version.is("released");
            case "VERSIONS unreleasedversions" -> version -> !version.is("released");
            default -> throw new JqlException("Unable to find JQL function '" + operand.text() + "()'.");
        };
    }

    private List<Long> users(Operand operand) {
        if (operand.calls("currentUser")) {
            return List.of(0L);
        }
        return site.catalogue.list(Kind.USERS).stream()
                .map(Item::id)
                .filter(user -> site.people.name(user).equalsIgnoreCase(operand.text()))
                .toList();
    }

    private static List<Long> person(long user) {
        return user < 0 ? List.of() : List.of(user);
    }

    private static List<Long> ifAny(long id) {
        return id == 0 ? List.of() : List.of(id);
    }
}
