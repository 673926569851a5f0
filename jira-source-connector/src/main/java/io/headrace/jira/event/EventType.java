package io.headrace.jira.event;

import java.util.Locale;

/** What happened to an issue. Offsets store the ordinals. */
enum EventType {
    CREATED,
    UPDATED,
    COMMENTED,
    DELETED;

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
