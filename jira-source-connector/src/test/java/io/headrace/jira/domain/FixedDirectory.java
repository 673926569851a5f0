package io.headrace.jira.domain;

import java.util.Map;
import java.util.Optional;

/** A site that lists the given statuses and types. */
record FixedDirectory(Map<String, Status> statuses, Map<String, String> untranslatedTypes) implements SiteFacts {
    FixedDirectory(Map<String, Status> statuses) {
        this(statuses, Map.of());
    }

    @Override
    public Optional<Status> status(String id) {
        return Optional.ofNullable(statuses.get(id));
    }

    @Override
    public String untranslatedType(String id) {
        return untranslatedTypes.get(id);
    }
}
