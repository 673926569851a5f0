package io.headrace.simulator.jira;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A comment. Visibility is as in {@code role:Developers}; an internal comment is a service desk's private note. */
public record Comment(
        long id,
        long author,
        String body,
        Instant created,
        Instant updated,
        @Nullable String visibility,
        boolean internal) {}
