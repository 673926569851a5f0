package io.headrace.jira.event;

import java.util.Locale;
import java.util.stream.Stream;

/** What happened to an issue.  */
enum EventType {
    CREATED(0),
    UPDATED(1),
    COMMENTED(2),
    DELETED(3);

    /** Stored in offsets. */
    final long code;

    EventType(long code) {
        this.code = code;
    }

    static EventType of(long code) {
        return Stream.of(values()).filter(type -> type.code == code).findAny().orElseThrow();
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
