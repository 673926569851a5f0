package io.headrace.jira.config;

import static java.util.stream.Collectors.joining;

import io.headrace.ingest.settings.NameFilter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What to do with each setting that only Confluent's Jira connector has. A trailing {@code *} covers the rest. */
final class ConfluentSettings {
    private static final String TLS = "https.ssl.";
    private static final String OWN_TLS = "jira.ssl.";
    private static final Map<NameFilter, String> ADVICE = new LinkedHashMap<>();

    static {
        advise("Use `jira.url`.", "url");
        advise(
                "Use `streams`. `changelogs` is `issue_changelogs`, `issue_comments` is `comments`, `resolutions` is"
                        + " `issue_resolutions` and `versions` is `project_versions`; the other names stay.",
                "jira.resources",
                "jira.tables",
                "entity.names");
        advise(
                "Use `jira.updated.from`, with the offset of the Jira user's time zone. For a blank value, which meant"
                        + " now, use `mode=incremental`.",
                "jira.since");
        advise("Remove it: the connector looks back by itself.", "jira.lookback.ms");
        advise("Use `max.split.size`, or leave the page size to the connector.", "jira.max.results");
        advise("Use `max.concurrent.requests`.", "max.in.flight.requests");
        advise("Use `poll.interval`, as in `15s`.", "request.interval.ms");
        advise(
                "Remove it: records are handed over as they come, and `queue.max.bytes` limits how many wait.",
                "max.batch.size",
                "max.poll.interval.ms");
        advise(
                "Use `stall.timeout`. Waits grow by themselves, and follow Jira's `Retry-After`.",
                "max.retries",
                "retry.backoff.ms");
        advise("Remove it: the kind of sign-in follows from the credentials given.", "auth.type");
        advise("Use `jira.username`.", "connection.user");
        advise("Use `jira.password` on Data Center, or `jira.api.token` on Cloud.", "connection.password");
        advise("Use `jira.api.token`, without `jira.username`.", "bearer.token");
        advise("Use `jira.oauth.client.id`.", "oauth2.client.id");
        advise("Use `jira.oauth.client.secret`.", "oauth2.client.secret");
        advise("Use `jira.oauth.scope`.", "oauth2.client.scope");
        advise("Use `jira.oauth.token.url`, or leave it to the connector.", "oauth2.token.url");
        advise(
                "Remove it: the client's id and secret go in the form, and the token is read from `access_token`.",
                "oauth2.client.mode",
                "oauth2.token.property");
        advise("Use `jira.proxy.url`, as in `http://host:port`.", "http.proxy.host", "http.proxy.port");
        advise("Use `jira.proxy.username`.", "http.proxy.user");
        advise("Use `jira.proxy.password`.", "http.proxy.password");
        advise(
                "Remove it: an https address turns TLS on, a store's type is detected, host names are always verified,"
                        + " and the JVM's security settings decide the rest.",
                TLS + "*");
        advise(
                "Remove it, and limit where the worker may connect with a firewall or `jira.proxy.url`.",
                "connection.disallow.*",
                "connection.allow.*",
                "connector.egress.whitelist");
        advise("Remove it: Headrace needs no licence.", "confluent.license", "confluent.topic*");
        advise(
                "Remove it: the worker's own settings connect to Kafka.",
                "kafka.auth.mode",
                "kafka.api.key",
                "kafka.api.secret",
                "kafka.service.account.id");
        advise("Use `value.converter` and its settings.", "output.data.format", "schema.context.name");
        advise(
                "Remove it: it belongs to Confluent Cloud's service.",
                "auto.restart.on.user.error",
                "datapreview.schemas.enable");
    }

    private ConfluentSettings() {}

    static Optional<String> adviceOn(String typed, Set<String> ownKeys) {
        String key = typed.strip().toLowerCase(Locale.ROOT);
        String twin = key.replace(TLS, OWN_TLS);
        if (key.startsWith(TLS) && ownKeys.contains(twin)) {
            return Optional.of("Use `" + twin + "`.");
        }
        return ADVICE.entrySet().stream()
                .filter(entry -> entry.getKey().matches(key))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** The same advice as a Markdown table, for the migration guide. */
    static String table(Set<String> ownKeys) {
        StringBuilder table = new StringBuilder("| Refused setting | What to do |\n|---|---|\n");
        ownKeys.stream()
                .filter(key -> key.startsWith(OWN_TLS))
                .sorted()
                .forEach(key -> table.append("| `%s` | Use `%s`. |\n".formatted(key.replace(OWN_TLS, TLS), key)));
        ADVICE.forEach((keys, advice) -> table.append("| %s | %s |\n"
                .formatted(
                        keys.includes().stream()
                                .map(key -> "`" + key.pattern() + "`")
                                .collect(joining(", ")),
                        advice)));
        return table.toString();
    }

    private static void advise(String advice, String... keys) {
        ADVICE.put(NameFilter.of(List.of(keys)), advice);
    }
}
