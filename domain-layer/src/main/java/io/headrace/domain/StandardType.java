package io.headrace.domain;

import java.util.Optional;

/** The values of {@code issues.type} that metrics look for. The column may hold others. */
public enum StandardType {
    REQUIREMENT,
    BUG,
    INCIDENT,
    TASK,
    SUBTASK,
    /** Counted by no metric. */
    OTHER;

    /** The type that trackers commonly mean by a name, whatever its letter case and separators. */
    public static Optional<StandardType> named(String name) {
        // Epics are left out: counting one beside its stories would count the same work twice.
        return Optional.ofNullable(
                switch (Column.folded(name)) {
                    case "requirement", "story", "userstory", "feature", "newfeature", "improvement" -> REQUIREMENT;
                    case "bug", "defect" -> BUG;
                    case "incident" -> INCIDENT;
                    case "task" -> TASK;
                    case "subtask" -> SUBTASK;
                    default -> null;
                });
    }
}
