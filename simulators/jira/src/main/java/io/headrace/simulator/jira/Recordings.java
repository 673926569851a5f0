package io.headrace.simulator.jira;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Loads recorded responses as a site. Their JSON is served as it is; only what JQL needs is read from it. */
final class Recordings {
    private final SiteState site;
    private final Set<Long> projects = new HashSet<>();

    Recordings(SiteState site) {
        this.site = site;
    }

    void load(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".json"))
                    .sorted()
                    .toList()) {
                read(file.getFileName().toString(), Json.MAPPER.readTree(file.toFile()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the recordings in " + folder, e);
        }
        if (projects.isEmpty()) {
            throw new IllegalArgumentException(folder + " holds no issue-*.json or search-*.json with an issue");
        }
        site.catalogue.list(Kind.PROJECTS).stream()
                .filter(project -> !projects.contains(project.id()))
                .forEach(project -> site.catalogue.remove(Kind.PROJECTS, project.id()));
    }

    private void read(String name, JsonNode json) {
        if (name.startsWith("field") && json.isArray()) {
            site.recordings.put("field", json);
        } else if (name.startsWith("issue-") || name.startsWith("search")) {
            JsonNode issues = json.has("issues") ? json.get("issues") : json;
            (issues.isArray() ? issues.valueStream() : Stream.of(issues))
                    .filter(issue -> issue.path("id").asLong() > 0
                            && issue.path("key").asText().matches(".+-\\d{1,9}"))
                    .forEach(this::add);
        }
    }

    private void add(JsonNode json) {
        JsonNode fields = json.path("fields");
        String key = json.path("key").asText();
        Issue issue = new Issue();
        issue.recording = json;
        issue.raw = fields.propertyStream()
                .collect(LinkedHashMap::new, (raw, field) -> raw.put(field.getKey(), field.getValue()), Map::putAll);
        issue.id = json.path("id").asLong();
        issue.project = project(key.substring(0, key.lastIndexOf('-')), fields.path("project"));
        issue.number = Long.parseLong(key.substring(key.lastIndexOf('-') + 1));
        issue.summary = fields.path("summary").asText();
        issue.description = fields.path("description").textValue();
        issue.created = time(fields.path("created"))
                .orElse(Instant.EPOCH.plusSeconds(1))
                .toEpochMilli();
        issue.updated = time(fields.path("updated")).map(Instant::toEpochMilli).orElse(issue.created);
        issue.resolved =
                time(fields.path("resolutiondate")).map(Instant::toEpochMilli).orElse(0L);
        issue.type = register(Kind.ISSUE_TYPES, fields.path("issuetype"), 0, issue.type);
        long category = fields.path("status").path("statusCategory").path("id").asLong();
        issue.status = register(
                Kind.STATUSES,
                fields.path("status"),
                site.catalogue.has(Kind.STATUS_CATEGORIES, category) ? category : 1,
                issue.status);
        issue.priority = register(Kind.PRIORITIES, fields.path("priority"), 0, 0);
        issue.resolution = register(Kind.RESOLUTIONS, fields.path("resolution"), 0, 0);
        issue.components = registerAll(Kind.COMPONENTS, fields.path("components"), issue.project);
        issue.fixVersions = registerAll(Kind.VERSIONS, fields.path("fixVersions"), issue.project);
        issue.affectedVersions = registerAll(Kind.VERSIONS, fields.path("versions"), issue.project);
        issue.labels = fields.path("labels").valueStream().map(JsonNode::asText).toList();
        issue.histories = json.path("changelog")
                .path("histories")
                .valueStream()
                .map(history -> new History(
                        history.path("id").asLong(),
                        People.NOBODY,
                        time(history.path("created")).orElse(Instant.EPOCH),
                        List.of()))
                .sorted(Comparator.comparing(History::created).thenComparing(History::id))
                .toList();
        site.issues.put(issue.id, issue, 0, 0, 0);
    }

    private long project(String key, JsonNode json) {
        for (long known : projects) {
            if (site.catalogue.get(Kind.PROJECTS, known).text("key").equals(key)) {
                return known;
            }
        }
        long id = json.path("id").asLong();
        while (id <= 0 || projects.contains(id)) {
            id++;
        }
        projects.add(id);
        site.catalogue.put(Kind.PROJECTS, Item.of(id, json.path("name").asText(key), 0, "key", key));
        return id;
    }

    private List<Long> registerAll(Kind kind, JsonNode array, long parent) {
        return array.valueStream().map(json -> register(kind, json, parent, 0)).toList();
    }

    private long register(Kind kind, JsonNode json, long parent, long byDefault) {
        long id = json.path("id").asLong();
        String name = json.path("name").asText();
        if (id <= 0) {
            return byDefault;
        }
        if (!site.catalogue.has(kind, id)
                || !site.catalogue.get(kind, id).label().equals(name)) {
            site.catalogue.put(
                    kind,
                    Item.of(id, name, parent, "level", json.path("subtask").asBoolean() ? -1 : 0));
        }
        return id;
    }

    private static Optional<Instant> time(JsonNode text) {
        return Timestamps.parse(text.asText());
    }
}
