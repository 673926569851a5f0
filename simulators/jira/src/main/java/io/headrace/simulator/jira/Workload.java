package io.headrace.simulator.jira;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The standard workload, in which each issue is a function of the seed and its index. Per 1,000 issues it has about
 * 2,000 worklogs, and 20, 50 and 10 issues that overflow the embedded comments, history and worklogs.
 */
final class Workload {
    static final long FIRST_ID = 10_000;

    private static final int MOST_CHILDREN = 128;
    private static final int CYCLE = 40;
    private static final List<Integer> PROJECT_AT = IntStream.range(0, CYCLE)
            .mapToObj(slot -> List.of(2, 5, 9).contains(slot % 10) ? 1 + (slot / 10 * 3 + slot % 10 / 4) % 4 : 0)
            .toList();
    private static final List<List<Integer>> SLOTS_OF = IntStream.range(0, StandardCatalogue.PROJECTS.size())
            .mapToObj(project -> IntStream.range(0, CYCLE)
                    .filter(slot -> PROJECT_AT.get(slot) == project)
                    .boxed()
                    .toList())
            .toList();
    private static final List<List<String>> LABELS =
            List.of(List.of(), List.of(), List.of("backend"), List.of("frontend"), List.of("urgent", "backend"));
    private static final List<List<Long>> SPRINTS = List.of(List.of(), List.of(1L), List.of(2L), List.of(1L, 2L));

    final int size;

    private final long seed;
    private final int idStep;
    private final int tied;
    private final long start;
    private final long spacing;
    private final long longestLife;

    Workload(int size, long seed, int idStep, int tied, Instant now) {
        this.size = size;
        this.seed = seed;
        this.idStep = idStep;
        this.tied = tied;
        long span = Duration.ofDays(730).toMillis();
        spacing = span / Math.max(size, 1);
        // Tying `updated` to `created` lets a search by either skip most of a large site.
        longestLife = Math.min(Duration.ofDays(30).toMillis(), spacing * 2000);
        start = now.truncatedTo(ChronoUnit.DAYS).minus(Duration.ofDays(3)).toEpochMilli() - longestLife - span;
    }

    long id(int index) {
        return FIRST_ID + (long) index * idStep;
    }

    /** The index of the issue, or -1 if it is not a generated one. */
    int index(long id) {
        long offset = id - FIRST_ID;
        return offset >= 0 && offset % idStep == 0 && offset / idStep < size ? (int) (offset / idStep) : -1;
    }

    int index(long project, long number) {
        long position = project - StandardCatalogue.FIRST;
        if (position < 0 || position >= SLOTS_OF.size() || number < 1 || number > size) {
            return -1;
        }
        List<Integer> slots = SLOTS_OF.get((int) position);
        long index = (number - 1) / slots.size() * CYCLE + slots.get((int) ((number - 1) % slots.size()));
        return index < size ? (int) index : -1;
    }

    long issuesIn(long project) {
        long position = project - StandardCatalogue.FIRST;
        return position < 0 || position >= SLOTS_OF.size()
                ? 0
                : SLOTS_OF.get((int) position).stream()
                        .mapToLong(slot -> (size - slot + CYCLE - 1L) / CYCLE)
                        .sum();
    }

    /** Children's ids interleave across issues, as they do on a site where many issues are worked on at once. */
    long childId(int index, int position) {
        return FIRST_ID + (long) position * size + index;
    }

    int indexOfChild(long childId) {
        return childId >= FIRST_ID && childId < firstFreeChildId() ? (int) ((childId - FIRST_ID) % size) : -1;
    }

    long firstFreeChildId() {
        return childId(0, MOST_CHILDREN);
    }

    /** No issue before this index was created or updated at or after the time. */
    int firstActiveAt(long millis) {
        return millis <= start + longestLife + spacing
                ? 0
                : (int) Math.min(size, (millis - start - longestLife) / spacing - 1);
    }

    /** No issue from this index on was created or updated at or before the time. */
    int firstCreatedAfter(long millis) {
        return millis < start ? 0 : (int) Math.min(size, Math.max(tied, (millis - start) / spacing + 1));
    }

    /** A number below the bound that depends only on the seed, the issue and the purpose. */
    int pick(long issue, long purpose, int bound) {
        return (int) (mix(mix(seed + issue * 0x9E3779B97F4A7C15L) + purpose) % bound);
    }

    static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return (mixed ^ (mixed >>> 31)) >>> 1;
    }

    /** The issue without its text and children, which is enough for most searches. */
    Issue outline(int index) {
        Issue issue = new Issue();
        int project = PROJECT_AT.get(index % CYCLE);
        List<Integer> slots = SLOTS_OF.get(project);
        issue.id = id(index);
        issue.generated = true;
        issue.project = StandardCatalogue.FIRST + project;
        issue.number = (long) (index / CYCLE) * slots.size() + Collections.binarySearch(slots, index % CYCLE) + 1;
        issue.created =
                index < tied ? start : start + index * spacing + pick(index, 1, (int) Math.min(spacing, 1_000_000));
        issue.updated = index < tied
                ? start
                : issue.created + longestLife / 1000 * (1 + pick(index, 2, 999)) + pick(index, 3, 1000);
        issue.status = StandardCatalogue.WORKFLOW.get(Math.min(3, pick(index, 4, 6)));
        if (issue.status == StandardCatalogue.WORKFLOW.get(3)) {
            issue.resolution = StandardCatalogue.FIRST;
            issue.resolved = issue.updated;
        }
        issue.priority = 1L + pick(index, 5, 5);
        issue.reporter = 1L + pick(index, 6, StandardCatalogue.USERS - 1);
        issue.assignee = pick(index, 7, 5) == 0 ? People.NOBODY : pick(index, 8, StandardCatalogue.USERS);
        issue.labels = LABELS.get(pick(index, 9, LABELS.size()));
        issue.components = ofProject(project, pick(index, 10, 4));
        issue.fixVersions = ofProject(project, pick(index, 11, 4));
        issue.affectedVersions = ofProject(project, pick(index, 12, 8));
        issue.sprints =
                project == 0 ? SPRINTS.get(pick(index, 13, SPRINTS.size())) : project == 3 ? List.of(3L) : List.of();
        issue.securityLevel = index % 100 == 24 ? StandardCatalogue.FIRST : 0;
        place(issue, index);
        return issue;
    }

    private void place(Issue issue, int index) {
        issue.type = StandardCatalogue.STORY + pick(index, 14, 3);
        switch (index % 20) {
            case 0 -> issue.type = StandardCatalogue.EPIC;
            case 1, 4, 8 -> issue.parent = id(index - index % 20);
            case 6 -> issue.subtasks = index + 1 < size ? List.of(id(index + 1)) : List.of();
            case 7 -> {
                issue.type = StandardCatalogue.SUBTASK;
                issue.parent = id(index - 1);
            }
            default -> {}
        }
    }

    private static List<Long> ofProject(int project, int choice) {
        return choice < 2 ? List.of(StandardCatalogue.FIRST + project * 3L + choice) : List.of();
    }
}
