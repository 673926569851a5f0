package io.headrace.simulator.jira;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Keeps a site changing, with edits that each move {@code updated} or remove an issue. */
public final class RandomEditor {
    /** Editing in the background, until it is closed. */
    public interface Running extends AutoCloseable {
        /** Returns once the last edit is made. */
        @Override
        void close();
    }

    private final JiraSimulator jira;
    private final SiteState state;
    private final Site site;
    private final SplittableRandom random;
    private int steps;

    public RandomEditor(JiraSimulator jira, long seed) {
        this.jira = jira;
        this.state = jira.state();
        this.site = jira.site();
        this.random = new SplittableRandom(seed);
    }

    /** Makes one edit, and gives the id of the issue. */
    public long step() {
        synchronized (state) {
            steps++;
            long id = someIssue();
            if (id == 0 || random.nextInt(8) == 0) {
                return site.create(any(Kind.PROJECTS).text("key"), edit -> edit.summary("New issue " + steps));
            }
            if (random.nextInt(20) == 0) {
                site.delete(id);
            } else {
                IssueTruth issue = jira.truth().issue(id);
                site.edit(id, edit -> change(edit.by(random.nextInt(StandardCatalogue.USERS)), issue));
            }
            return id;
        }
    }

    public Running start(Duration period) {
        ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
        AtomicBoolean stopped = new AtomicBoolean();
        ScheduledFuture<?> editing = thread.scheduleAtFixedRate(
                () -> {
                    synchronized (state) {
                        if (!stopped.get()) {
                            step();
                        }
                    }
                },
                period.toNanos(),
                period.toNanos(),
                TimeUnit.NANOSECONDS);
        return () -> {
            synchronized (state) {
                stopped.set(true);
            }
            boolean failed = editing.isDone() && !editing.isCancelled();
            thread.shutdownNow();
            if (failed) {
                throw new IllegalStateException("The editor failed at step " + steps);
            }
        };
    }

    private void change(IssueEdit edit, IssueTruth issue) {
        if (edit.issue.recording != null) {
            edit.summary("Edited " + steps);
            return;
        }
        switch (random.nextInt(12)) {
            case 0, 1 -> edit.transition(any(Kind.STATUSES).label());
            case 2 -> edit.assign(random.nextInt(-1, StandardCatalogue.USERS));
            case 3 -> edit.labels("label" + random.nextInt(5));
            case 4, 5 -> edit.addComment("Remark " + steps);
            case 6 -> edit.trackingTime(work -> work.addWorklog(900L * random.nextInt(1, 9)));
            case 7 ->
                issue.comments().stream()
                        .findFirst()
                        .ifPresent(comment -> edit.summary("Tidied " + steps).deleteComment(comment.id()));
            case 8 ->
                issue.worklogs().stream()
                        .findFirst()
                        .ifPresent(worklog -> edit.summary("Corrected " + steps)
                                .trackingTime(work -> work.deleteWorklog(worklog.id())));
            case 9 -> edit.move(any(Kind.PROJECTS).text("key"));
            default -> edit.summary("Edited " + steps);
        }
    }

    /** A visible issue, found without listing the site, or 0. */
    private long someIssue() {
        Set<Long> touched = state.issues.touched();
        for (int attempt = 0; attempt < 10 && state.workload.size + touched.size() > 0; attempt++) {
            int choice = random.nextInt(state.workload.size + touched.size());
            long id = choice < state.workload.size
                    ? state.workload.id(choice)
                    : touched.stream()
                            .skip((long) choice - state.workload.size)
                            .findFirst()
                            .orElseThrow();
            if (state.issues.searchable(id, Long.MAX_VALUE, false) != null) {
                return id;
            }
        }
        return 0;
    }

    private Item any(Kind kind) {
        List<Item> items = Issue.without(state.catalogue.list(kind), item -> item.is("unused") || item.is("hidden"));
        return items.get(random.nextInt(items.size()));
    }
}
