package io.headrace.simulator.jira;

import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** What people have done on a site since the log was made, noted as it happened. */
public final class EditLog {
    private final List<Deed> deeds = new CopyOnWriteArrayList<>();

    /**
     * One creation, edit or new comment.
     *
     * @param type {@code created}, {@code updated} or {@code commented}
     * @param id of the history entry or the comment
     * @param after the issue just after it
     */
    public record Deed(String type, @Nullable Long id, Instant time, List<History.Change> changes, IssueTruth after) {}

    public EditLog(JiraSimulator jira) {
        jira.site().onEdit((before, issue) -> {
            IssueTruth after = jira.truth().issue(issue.id);
            if (before == null) {
                deeds.add(new Deed("created", null, after.created(), List.of(), after));
            }
            long lastComment = before == null
                    ? 0
                    : before.comments.stream().mapToLong(Comment::id).max().orElse(0);
            after.comments().stream()
                    .filter(comment -> comment.id() > lastComment)
                    .forEach(comment ->
                            deeds.add(new Deed("commented", comment.id(), comment.created(), List.of(), after)));
            after.histories().stream()
                    .skip(before == null ? 0 : before.histories.size())
                    .forEach(entry ->
                            deeds.add(new Deed("updated", entry.id(), entry.created(), entry.changes(), after)));
        });
    }

    /** Oldest first. */
    public List<Deed> deeds() {
        return List.copyOf(deeds);
    }
}
