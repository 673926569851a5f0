package io.headrace.jira.domain;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.Spelling;
import io.headrace.jira.client.Jira;
import io.headrace.jira.client.JiraRequest;
import io.headrace.jira.lookup.StatusesAndTypes;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Checks the domain settings against the site, since a mistyped name would skew every metric and fail nothing. */
public final class DomainCheck {
    private DomainCheck() {}

    /** Throws a {@code ConfigException} that names the key. Default settings take no request. */
    public static void run(DomainSettings settings, Jira jira) {
        Set<String> wantedTypes = settings.types().names();
        Set<String> wantedStatuses = settings.statuses().names();
        if (!wantedTypes.isEmpty() || !wantedStatuses.isEmpty()) {
            Set<String> types = names(jira, StatusesAndTypes.TYPES);
            require(DomainSettings.TYPES, "issue type", wantedTypes, types, types::contains);
            Set<String> statuses = names(jira, StatusesAndTypes.STATUSES);
            require(
                    DomainSettings.STATUSES,
                    "status, or issue type and status,",
                    wantedStatuses,
                    statuses,
                    name -> statuses.contains(name) || isTypeAndStatus(name, types, statuses));
        }
        if (!settings.dueDateField().equals(DomainSettings.JIRAS_DUE_DATE)) {
            requireDateField(settings.dueDateField(), jira);
        }
    }

    private static boolean isTypeAndStatus(String name, Set<String> types, Set<String> statuses) {
        return types.stream()
                .anyMatch(type -> name.startsWith(type + '/') && statuses.contains(name.substring(type.length() + 1)));
    }

    /** An empty list tells nothing: the site keeps it from this account. */
    private static void require(
            String key, String kind, Set<String> wanted, Set<String> known, Predicate<String> exists) {
        for (String name : wanted) {
            if (!known.isEmpty() && !exists.test(name)) {
                throw new InvalidSetting(
                        key, name, "The account sees no " + kind + " of this name." + Spelling.suggestion(name, known));
            }
        }
    }

    private static void requireDateField(String id, Jira jira) {
        List<JsonNode> fields = StatusesAndTypes.read(jira, JiraRequest.get("/rest/api/2/field"));
        if (fields.stream()
                .noneMatch(field -> field.path("id").asText().equals(id)
                        && field.path("schema").path("type").asText().startsWith("date"))) {
            throw new InvalidSetting(
                    DomainSettings.DUE_DATE_FIELD,
                    id,
                    "The account sees no date field with this id. GET /rest/api/2/field lists the ids.");
        }
    }

    private static Set<String> names(Jira jira, JiraRequest list) {
        return StatusesAndTypes.read(jira, list).stream()
                .map(item -> Overrides.fold(item.path("name").asText()))
                .collect(Collectors.toSet());
    }
}
