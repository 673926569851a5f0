package io.headrace.jira.issue;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.RecordedData;
import io.headrace.mirror.row.Row;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Struct;

/** Builds and renders issues for tests. JSON is written with single quotes and bare names. */
final class TestIssues {
    static final String SITE = "https://jira.example.com/jira";

    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
            .build();

    private TestIssues() {}

    static JsonNode json(String text) {
        try {
            return MAPPER.readTree(text);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e);
        }
    }

    static ObjectNode issue(String fields) {
        return (ObjectNode) json("{id:'7',key:'AB-1',fields:{" + fields + "}}");
    }

    /** Each field is {@code number|name|type|plugin key}, where a list's type is {@code array:items}. */
    static FieldCatalog catalog(String... fields) {
        var list = MAPPER.createArrayNode();
        for (String field : fields) {
            String[] parts = field.split("\\|", -1);
            String[] type = parts[2].split(":", -1);
            list.addObject()
                    .put("id", "customfield_" + parts[0])
                    .put("name", parts[1])
                    .putObject("schema")
                    .put("type", type[0])
                    .put("items", type.length > 1 ? type[1] : null)
                    .put("custom", "com.example.plugin:" + parts[3]);
        }
        return FieldCatalog.of(list);
    }

    /** Each setting is {@code name=value}. */
    static RecordSettings settings(String... settings) {
        Map<String, String> map = new HashMap<>();
        for (String setting : settings) {
            String[] pair = setting.split("=", 2);
            map.put(pair[0], pair[1]);
        }
        return RecordSettings.of(map);
    }

    static Families everyStream(String... settings) {
        return new Families(settings(settings), SITE, name -> true, List.of());
    }

    static Families only(String stream, String... settings) {
        return new Families(settings(settings), SITE, stream::equals, List.of());
    }

    static List<Row> rows(Family family, String stream) {
        return family.rows().entrySet().stream()
                .filter(entry -> entry.getKey().name().equals(stream))
                .findFirst()
                .orElseThrow()
                .getValue();
    }

    static List<Struct> values(Family family, String stream) {
        return rows(family, stream).stream().map(Row::value).toList();
    }

    static Row row(JsonNode issue, FieldCatalog catalog, String... settings) {
        return rows(only("issues", settings).render(issue, catalog), "issues").get(0);
    }

    static Struct value(String fields, FieldCatalog catalog, String... settings) {
        return row(issue(fields), catalog, settings).value();
    }

    static Date time(String iso) {
        return Date.from(OffsetDateTime.parse(iso).toInstant());
    }

    /** The recorded responses of some kinds, by file. */
    static Map<Path, JsonNode> recorded(String kinds) {
        Path root = RecordedData.at("jira");
        try (Stream<Path> files = Files.walk(root)) {
            Map<Path, JsonNode> responses = new LinkedHashMap<>();
            for (Path file : files.sorted().toList()) {
                if (file.getFileName().toString().matches("(" + kinds + ")-\\d+\\.json")) {
                    responses.put(root.relativize(file), MAPPER.readTree(file.toFile()));
                }
            }
            return responses;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The issues in a response, which may be one issue, a list, a page or a webhook. */
    static Stream<JsonNode> issuesIn(JsonNode response) {
        if (response.isArray()) {
            return response.valueStream().flatMap(TestIssues::issuesIn);
        }
        if (response.path("fields").isObject()) {
            return Stream.of(response);
        }
        return Stream.of("issues", "issue")
                .filter(response::has)
                .map(response::get)
                .flatMap(TestIssues::issuesIn);
    }
}
