package io.headrace.simulator.jira;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One version of an issue. It is changed only before it is stored; an id of 0 means none. */
final class Issue implements Cloneable {
    long id;
    long project;
    long number;
    long type = StandardCatalogue.STORY;
    long status = StandardCatalogue.FIRST;
    long priority = 3;
    long resolution;
    long securityLevel;
    long parent;
    long reporter = 1;
    /** Who created it, once another reporter has been set. */
    @Nullable
    Long firstReporter;

    long assignee = People.NOBODY;
    long created;
    long updated;
    long resolved;
    boolean hidden;
    boolean archived;

    /** Whether its custom fields have generated values where none was set. */
    boolean generated;

    String summary = "";

    @Nullable
    String description;

    @Nullable
    String environment;

    @Nullable
    LocalDate due;

    List<String> labels = List.of();
    List<Long> components = List.of();
    List<Long> fixVersions = List.of();
    List<Long> affectedVersions = List.of();
    List<Long> sprints = List.of();
    List<Long> subtasks = List.of();
    List<Long> voters = List.of();
    List<Long> watchers = List.of();
    List<Comment> comments = List.of();
    List<Worklog> worklogs = List.of();
    List<History> histories = List.of();
    List<Link> links = List.of();
    List<SlaCycle> slas = List.of();
    List<Attachment> attachments = List.of();
    List<CodeLinks.RemoteLink> remoteLinks = List.of();
    List<CodeLinks.Commit> commits = List.of();

    /** Field values that are sent as they are, whatever the rest says. */
    Map<String, JsonNode> raw = Map.of();

    /** The custom values that edits chose. */
    Map<String, CustomChoice> choices = Map.of();

    /** The response that this issue was read from, if it was recorded. */
    @Nullable
    JsonNode recording;

    long creator() {
        return firstReporter == null ? reporter : firstReporter;
    }

    Issue copy() {
        try {
            return (Issue) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    List<Comment> visibleComments() {
        return without(comments, comment -> Site.UNSEEN.equals(comment.visibility()));
    }

    List<Worklog> visibleWorklogs() {
        return without(worklogs, worklog -> Site.UNSEEN.equals(worklog.visibility()));
    }

    /** The ids of the moves that are open: 11, 21, 31 or 41, to each status of the workflow but the present one. */
    List<Integer> transitions() {
        return IntStream.range(0, StandardCatalogue.WORKFLOW.size())
                .filter(step -> StandardCatalogue.WORKFLOW.get(step) != status)
                .mapToObj(step -> step * 10 + 11)
                .toList();
    }

    static <T> List<T> with(List<T> list, T element) {
        return Stream.concat(list.stream(), Stream.of(element)).toList();
    }

    static <T> List<T> without(List<T> list, Predicate<T> unwanted) {
        return list.isEmpty() ? list : list.stream().filter(unwanted.negate()).toList();
    }
}
