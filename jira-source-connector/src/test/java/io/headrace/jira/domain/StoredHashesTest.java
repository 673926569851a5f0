package io.headrace.jira.domain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.issue.Families;
import io.headrace.jira.issue.MarkedIssue;
import io.headrace.jira.issue.RecordSettings;
import io.headrace.jira.mention.Mentions;
import io.headrace.jira.objects.Catalogue;
import io.headrace.jira.objects.CatalogueObject;
import io.headrace.jira.table.Reading;
import io.headrace.jira.table.RowStream;
import io.headrace.jira.table.TableStream;
import io.headrace.mirror.row.Fingerprint;
import io.headrace.mirror.row.Row;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/**
 * Offsets store each stream's shape and each row's key and hash. If one of them changes, every user's topic is sent
 * again after the upgrade.
 */
class StoredHashesTest {
    private static final String SITE = "https://jira.example.com";
    private static final List<Map<String, String>> SETTINGS = List.of(
            Map.of(),
            Map.of("personal.data", "pseudonymize", "personal.data.key", "0123456789abcdef", "custom.fields", "*"),
            Map.of("personal.data", "drop", "custom.fields", "3:notes"),
            Map.of("restricted.content", "withhold", "text.format", "html"));

    /** Each line of the file is a released stream, with {@code shape/stored rows/records} for each of the settings. */
    @Test
    void shapesHashesAndRecordsAreThoseThatWereReleased() throws IOException {
        Map<String, String> lines = new TreeMap<>();
        for (Map<String, String> settings : SETTINGS) {
            hashes(settings).forEach((stream, hashes) -> lines.merge(stream, hashes, (a, b) -> a + " " + b));
        }
        List<String> actual = new ArrayList<>();
        lines.forEach((stream, hashes) -> actual.add(stream + " " + hashes));

        try (InputStream pinned = getClass().getResourceAsStream("/stored-hashes.txt")) {
            assertThat(actual)
                    .containsAll(
                            new String(pinned.readAllBytes(), UTF_8).lines().toList());
        }
    }

    private static Map<String, String> hashes(Map<String, String> settings) {
        RecordSettings records = RecordSettings.of(settings);
        Conversion conversion = new Conversion(DomainSite.settings(settings), records, SITE);
        SiteFacts directory = new FixedDirectory(Map.of("5", new SiteFacts.Status("Done", "done")));
        Map<String, String> hashes = new TreeMap<>();
        new Families(records, SITE, name -> true, JiraDomain.owned(conversion, directory, name -> true))
                .render(MarkedIssue.ISSUE, MarkedIssue.CATALOG)
                .rows()
                .forEach((stream, rows) -> hashes.put(stream.name(), hashes(stream, rows)));
        Boards.streams(conversion).forEach(stream -> hashes.put(stream.name(), hashes(stream, List.of())));
        hashes.put("domain.accounts(listed)", hashes(new Accounts.Listed(conversion, Mentions.NONE), List.of()));
        JsonNode item = listItem();
        for (CatalogueObject object : Catalogue.OBJECTS) {
            RowStream stream = new TableStream(
                    object.name(),
                    object.doc(),
                    object.table(),
                    records.privacy().shape());
            List<Row> rows = object.table().row(item, new Reading(item, records.privacy())).stream()
                    .toList();
            hashes.put(object.name(), hashes(stream, rows));
        }
        return hashes;
    }

    /** Has something for the commonest columns of every list, and serves as its own parents. */
    private static JsonNode listItem() {
        JsonNode fields = MarkedIssue.ISSUE.path("fields");
        ObjectNode item = fields.path("reporter").deepCopy();
        List.of("id", "key", "value", "worklogId", "created", "updatedTime")
                .forEach(name -> item.put(name, 1767229200000L));
        List.of("name", "description", "summary", "goal", "jql")
                .forEach(name -> item.set(name, fields.path("summary")));
        List.of("lead", "owner").forEach(name -> item.set(name, fields.path("assignee")));
        List.of("board", "project", "role", "field", "scheme")
                .forEach(name -> item.putObject(name).put("id", 2));
        return item;
    }

    private static String hashes(RowStream stream, List<Row> rows) {
        Fingerprint stored = new Fingerprint();
        Fingerprint records = new Fingerprint();
        for (Row row : rows) {
            stored.add(row.key().parts()).add(row.hash());
            records.add(stream.key(7, row.key())).add(row.value().schema()).add(row.value());
        }
        return "%08x/%08x/%08x".formatted(stream.shape(), stored.value(), records.value());
    }
}
