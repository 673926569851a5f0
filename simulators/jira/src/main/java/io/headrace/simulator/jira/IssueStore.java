package io.headrace.simulator.jira;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The primary store and the index that trails it. Only issues that were edited or recorded take up memory. */
final class IssueStore {
    /** A version of an issue, null once it is deleted, and when search starts to show and to count it. */
    private record Version(@Nullable Issue issue, long indexedAt, long countedAt) {}

    private final Workload workload;
    private final WorkloadDetails details;
    private final Catalogue catalogue;
    private final Map<Long, List<Version>> versions = new TreeMap<>();
    private final Map<Long, Long> flickeringUntil = new HashMap<>();
    private final Map<List<Long>, Long> idsByProjectAndNumber = new HashMap<>();
    private final Map<Long, Long> lastNumbers = new HashMap<>();
    private long nextId;
    private long nextChildId;

    IssueStore(Workload workload, WorkloadDetails details, Catalogue catalogue) {
        this.workload = workload;
        this.details = details;
        this.catalogue = catalogue;
        nextId = workload.id(workload.size);
        nextChildId = workload.firstFreeChildId();
    }

    /** The present version, visible or not. */
    @Nullable
    Issue current(long id) {
        return indexed(id, Long.MAX_VALUE, true);
    }

    @Nullable
    Issue outline(long id) {
        return indexed(id, Long.MAX_VALUE, false);
    }

    /** The present version if the account may see it; without {@code complete}, perhaps only its outline. */
    @Nullable
    Issue readable(long id, boolean complete) {
        Issue issue = indexed(id, Long.MAX_VALUE, complete);
        return issue != null && mayBrowse(issue) ? issue : null;
    }

    /** The version that search shows at a time, if it shows one. */
    @Nullable
    Issue searchable(long id, long at, boolean complete) {
        return shown(indexed(id, at, complete), id, at);
    }

    /** The version that Cloud's count goes by at a time. */
    @Nullable
    Issue counted(long id, long at, boolean complete) {
        return shown(versionAt(id, at, complete, Version::countedAt), id, at);
    }

    private @Nullable Issue shown(@Nullable Issue issue, long id, long at) {
        return issue != null
                        && !issue.archived
                        && mayBrowse(issue)
                        && flickeringUntil.getOrDefault(id, Long.MIN_VALUE) <= at
                ? issue
                : null;
    }

    boolean mayBrowse(Issue issue) {
        return !issue.hidden
                && catalogue.has(Kind.PROJECTS, issue.project)
                && !catalogue.get(Kind.PROJECTS, issue.project).is("hidden");
    }

    Issue generated(int index, boolean complete) {
        return complete ? details.complete(index) : workload.outline(index);
    }

    /** The ids of the issues that are not, or no longer, as generated. */
    Set<Long> touched() {
        return versions.keySet();
    }

    String key(Issue issue) {
        return catalogue.get(Kind.PROJECTS, issue.project).text("key") + "-" + issue.number;
    }

    /** The id that an id or a present or former key stands for, or 0. */
    long resolve(String idOrKey) {
        return idOrKey.indexOf('-') < 0 ? number(idOrKey) : resolveKey(idOrKey);
    }

    long resolveKey(String key) {
        int dash = key.lastIndexOf('-');
        long number = number(key.substring(dash + 1));
        for (Item project : catalogue.list(Kind.PROJECTS)) {
            if (dash > 0 && project.text("key").equalsIgnoreCase(key.substring(0, dash))) {
                int index = workload.index(project.id(), number);
                return index >= 0
                        ? workload.id(index)
                        : idsByProjectAndNumber.getOrDefault(List.of(project.id(), number), 0L);
            }
        }
        return 0;
    }

    void put(long id, @Nullable Issue issue, long now, long lag, long countLag) {
        List<Version> history = historyOf(id);
        if (lag + countLag == 0) {
            history.clear();
        }
        while (history.size() > 1 && history.get(1).countedAt() <= now) {
            history.remove(0);
        }
        history.add(new Version(
                issue,
                lag == 0 ? Long.MIN_VALUE : now + lag,
                lag + countLag == 0 ? Long.MIN_VALUE : now + lag + countLag));
        if (issue != null) {
            idsByProjectAndNumber.put(List.of(issue.project, issue.number), id);
            lastNumbers.merge(issue.project, issue.number, Math::max);
            nextId = Math.max(nextId, id + 1);
        }
    }

    void flicker(long id, long until) {
        historyOf(id);
        flickeringUntil.put(id, until);
    }

    long takeIds(long count) {
        nextId += count;
        return nextId - count;
    }

    long takeChildId() {
        return nextChildId++;
    }

    long nextNumber(long project) {
        return Math.max(lastNumbers.getOrDefault(project, 0L), workload.issuesIn(project)) + 1;
    }

    /** The issue that may hold a comment, worklog or attachment with this id, first among the touched ones. */
    Stream<Issue> possibleOwners(long childId) {
        int index = workload.indexOfChild(childId);
        Stream<Long> candidates = index >= 0 ? Stream.of(workload.id(index)) : touched().stream();
        return candidates.flatMap(id -> Stream.ofNullable(readable(id, true)));
    }

    private List<Version> historyOf(long id) {
        return versions.computeIfAbsent(id, unused -> {
            int index = workload.index(id);
            return new ArrayList<>(
                    List.of(new Version(index < 0 ? null : details.complete(index), Long.MIN_VALUE, Long.MIN_VALUE)));
        });
    }

    /** The version that the index holds at a time, whoever may see it. */
    @Nullable
    Issue indexed(long id, long at, boolean complete) {
        return versionAt(id, at, complete, Version::indexedAt);
    }

    private @Nullable Issue versionAt(long id, long at, boolean complete, ToLongFunction<Version> since) {
        List<Version> history = versions.get(id);
        if (history == null) {
            int index = workload.index(id);
            return index < 0 ? null : generated(index, complete);
        }
        int position = history.size() - 1;
        while (position > 0 && since.applyAsLong(history.get(position)) > at) {
            position--;
        }
        return history.get(position).issue();
    }

    private static long number(String digits) {
        try {
            return Long.parseLong(digits);
        } catch (NumberFormatException e) {
            return 0;
        }
    }
}
