package io.headrace.jira.config;

import io.headrace.ingest.settings.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The names that other tools and plain English have for this connector's settings. */
final class SettingSynonyms {
    private static final Map<String, List<String>> SYNONYMS = new LinkedHashMap<>();

    static {
        mean(
                "jira.url",
                "base.url",
                "host",
                "hostname",
                "domain",
                "site",
                "site.url",
                "server",
                "server.url",
                "endpoint",
                "instance",
                "instance.url",
                "api.url",
                "uri",
                "connection.url",
                "subdomain");
        mean(
                "jira.username",
                "email",
                "mail",
                "email.address",
                "user",
                "user.email",
                "login",
                "account",
                "auth.username",
                "auth.email");
        mean(
                "jira.api.token",
                "token",
                "api.key",
                "pat",
                "access.token",
                "personal.access.token",
                "auth.token",
                "secret");
        mean("jira.password", "pass", "pwd", "auth.password");
        mean("jira.oauth.client.id", "client.id", "consumer.key");
        mean("jira.oauth.client.secret", "client.secret");
        mean("jira.oauth.refresh.token", "refresh.token");
        mean("jira.proxy.url", "proxy", "proxy.host", "proxy.port", "http.proxy", "https.proxy");
        mean("jira.jql", "query", "jql.query", "jql.filter", "filter", "search", "issues.jql");
        mean("jira.projects", "project", "project.key", "project.keys", "project.ids", "project.list");
        mean("jira.issue.types", "types", "type");
        mean(
                "jira.updated.from",
                "start.date",
                "start.time",
                "start",
                "since",
                "from",
                "from.date",
                "updated.since",
                "updated.after",
                "last.update.start.date",
                "time.after");
        mean("jira.updated.to", "end.date", "end.time", "until", "to.date", "updated.before", "last.update.end.date");
        mean(
                "streams",
                "stream",
                "resources",
                "tables",
                "entities",
                "objects",
                "table.whitelist",
                "table.include.list",
                "streams.include",
                "include.streams",
                "include.comments",
                "include.worklogs",
                "include.changelog",
                "expand.issue.changelog",
                "expand");
        mean("streams.exclude", "exclude", "exclude.streams", "table.blacklist", "table.exclude.list");
        mean("topic.prefix", "topic", "topics", "kafka.topic", "prefix", "topic.name");
        mean("mode", "snapshot.mode", "sync.mode", "snapshot", "incremental", "initial.load");
        mean(
                "poll.interval",
                "interval",
                "poll",
                "poll.frequency",
                "poll.interval.seconds",
                "polling.interval",
                "polling.interval.ms",
                "sync.interval",
                "delay");
        mean(
                "delete.mode",
                "delete",
                "deletes",
                "delete.enabled",
                "deletes.enabled",
                "enable.deletes",
                "track.deletes",
                "detect.deletes",
                "tombstones",
                "tombstones.enabled",
                "tombstones.on.delete",
                "emit.tombstones",
                "delete.handling.mode");
        mean(
                "max.split.size",
                "page.size",
                "batch.size",
                "max.results",
                "fetch.size",
                "batch.max.rows",
                "max.issues.per.request");
        mean("max.concurrent.requests", "concurrency", "threads", "num.workers", "parallelism", "max.connections");
        mean("max.requests.per.second", "rate.limit", "requests.per.second", "throttle");
        mean(
                "request.timeout",
                "timeout",
                "timeout.ms",
                "read.timeout",
                "connect.timeout",
                "connection.timeout",
                "http.timeout");
        mean("stall.timeout", "retries", "retry.timeout", "max.attempts");
        mean("custom.fields", "fields", "fields.include", "include.fields", "issue.fields");
        mean("issue.fields.exclude", "fields.exclude", "exclude.fields", "column.exclude.list");
        mean("text.format", "render.fields", "rendered.fields");
        mean("personal.data", "anonymize", "pseudonymize", "pii", "mask.pii", "gdpr", "privacy");
        mean("schedules", "schedule", "cron");
    }

    private SettingSynonyms() {}

    /** The message for a key that is no setting, if it is a synonym of one or starts with the same word. */
    static Optional<String> adviceOn(String key, Set<String> ownKeys) {
        String plain = plain(key);
        return ownKeys.stream()
                .filter(own -> plain(own).equals(plain))
                .findFirst()
                .or(() -> SYNONYMS.entrySet().stream()
                        .filter(entry -> entry.getValue().stream()
                                .map(SettingSynonyms::plain)
                                .anyMatch(plain::equals))
                        .map(Map.Entry::getKey)
                        .findFirst())
                .map(meant -> "There is no setting '" + key + "'. Did you mean '" + meant + "'?")
                .or(() -> sharingFirstWord(key, ownKeys));
    }

    /** The synonyms as a Markdown table, for the migration guide. */
    static String table() {
        StringBuilder table = new StringBuilder("| Elsewhere | Headrace |\n|---|---|\n");
        SYNONYMS.forEach((setting, synonyms) ->
                table.append("| `%s` | `%s` |\n".formatted(String.join("`, `", synonyms), setting)));
        return table.toString();
    }

    /** Other words are checked elsewhere, or start the worker's keys too. */
    private static Optional<String> sharingFirstWord(String key, Set<String> ownKeys) {
        return Stream.of(
                        "delete.",
                        "track.",
                        "poll.",
                        "reconcile.",
                        "refresh.",
                        "resend.",
                        "personal.",
                        "restricted.",
                        "attachment.",
                        "streams.")
                .flatMap(word -> Spelling.unknownKeys(
                        List.of(key),
                        word,
                        ownKeys.stream().filter(own -> own.startsWith(word)).toList())
                        .values()
                        .stream())
                .findFirst();
    }

    private static String plain(String key) {
        return key.toLowerCase(Locale.ROOT).replaceAll("[-_.\\s]", "").replaceFirst("^jira", "");
    }

    private static void mean(String setting, String... synonyms) {
        SYNONYMS.put(setting, List.of(synonyms));
    }
}
