package io.headrace.jira;

import static io.headrace.jira.Steps.catchUp;
import static org.apache.avro.SchemaCompatibility.SchemaCompatibilityType.COMPATIBLE;
import static org.apache.avro.SchemaCompatibility.checkReaderWriterCompatibility;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.headrace.ingest.IngestionRecord;
import io.headrace.ingest.payload.PlainValues;
import io.headrace.jira.client.InProcessSite;
import io.headrace.jira.table.RoundTrip;
import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.FieldType;
import io.headrace.simulator.jira.JiraSimulator;
import io.headrace.simulator.jira.RandomEditor;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlatLayoutTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Set<String> PEOPLE = Set.of("reporter", "assignee", "creator");
    private static final long ISSUE = 10_001;

    @Property(tries = 4, seed = "1")
    void nothingIsLost(@ForAll long seed, @ForAll Deployment deployment) throws IOException {
        InProcessSite site =
                new InProcessSite(JiraSimulator.builder(deployment).seed(seed).issues(12));
        RandomEditor editor = new RandomEditor(site.simulator, seed);
        IntStream.range(0, 40).forEach(step -> editor.step());
        String[] settings = {
            "streams",
            "issues,issue_changelogs,board_configuration,filters,dashboards,audit,domain.*",
            "custom.fields",
            "*"
        };
        SteppedConnect nested = new SteppedConnect(site, settings).start(1);
        SteppedConnect flat =
                new SteppedConnect(site, settings).set("record.layout", "flat").start(1);
        catchUp(nested);
        catchUp(flat);

        assertThat(nested.worker.broker().topics()).hasSizeGreaterThan(12);
        for (String topic : nested.worker.broker().topics()) {
            List<Map<String, JsonNode>> expected = new ArrayList<>();
            for (IngestionRecord record :
                    nested.worker.broker().compacted(topic).values()) {
                Map<String, JsonNode> cells = cells((Struct) record.value());
                cells.putAll(cells((Struct) record.key()));
                expected.add(cells);
            }
            List<Map<String, JsonNode>> actual = new ArrayList<>();
            for (Struct row : rows(flat, topic.replace('.', '_'))) {
                actual.add(cells(row));
            }
            assertThat(actual).as(topic).containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    @Test
    void aListFollowsTheSelectionOfItsStream() {
        SteppedConnect connect = flat("streams", "issues,projects");

        List<IngestionRecord> withStream =
                catchUp(connect.set("streams", "issues,projects,comments").start(1));
        assertThat(topics(withStream)).containsOnly("jira_issues", "jira_comments");
        assertThat(rows(connect, "jira_issues"))
                .hasSize(5)
                .allMatch(row -> row.schema().field("comments") == null);

        assertThat(topics(catchUp(connect.set("streams", "issues,projects").start(1))))
                .containsOnly("jira_issues");
        assertThat(rows(connect, "jira_issues"))
                .allMatch(row -> row.getString("comments").startsWith("["));
    }

    @ParameterizedTest
    @CsvSource({"record.layout, flat", "delete.record, row"})
    void anotherFormatSendsEveryStreamAgainOnceEvenToTheSameTopics(String setting, String value) {
        SteppedConnect connect = SteppedConnect.on(
                JiraSimulator.cloud().issues(5),
                "streams",
                "issues,comments,projects,audit,domain.accounts",
                "topic.name.pattern",
                "jira_${stream}");
        catchUp(connect);
        List<String> before = Steps.compacted(connect).stream()
                .map(record -> record.topic().replace('.', '_'))
                .toList();

        List<String> again = topics(catchUp(connect.set(setting, value).start(1)));

        assertThat(before).contains("jira_issues", "jira_projects", "jira_audit");
        assertThat(again).map(topic -> topic.replace('.', '_')).containsExactlyInAnyOrderElementsOf(before);
        assertThat(catchUp(connect.start(2))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"nested, jira.issues, readAt", "flat, jira_issues, read_at"})
    void aDeletionIsARowOfTheTopicsSchema(String layout, String topic, String readAt) {
        SteppedConnect connect = SteppedConnect.loaded(
                Deployment.CLOUD, 5, "record.layout", layout, "delete.record", "row", "custom.fields", "*");
        Struct live = rows(connect, topic).get(0);

        connect.jira().site().delete(ISSUE);
        List<IngestionRecord> sent = Steps.catchUpAfter(Duration.ofDays(1), connect);

        assertThat(live.getBoolean("deleted")).isFalse();
        assertThat(sent)
                .filteredOn(record -> SteppedConnect.id(record) == ISSUE)
                .singleElement()
                .satisfies(record -> {
                    Struct deletion = (Struct) record.value();
                    assertThat(deletion.schema()).isEqualTo(live.schema());
                    assertThat(cells(deletion)).hasSize(3);
                    assertThat(deletion.getInt64("id")).isEqualTo(ISSUE);
                    assertThat(deletion.getBoolean("deleted")).isTrue();
                    assertThat((Date) deletion.get(readAt)).isAfter((Date) live.get(readAt));
                });
        assertThat(Steps.catchUpAfter(Duration.ofDays(8), connect)).isEmpty();
    }

    @Test
    void schemasStayCompatibleAsCustomFieldsChange() {
        SteppedConnect connect = flat("custom.fields", "*", "delete.record", "row");
        String field = connect.jira().site().addField("Size", FieldType.TEXT);
        connect.edit(ISSUE, issue -> issue.field(field, "5"));
        catchUp(connect);
        for (FieldType type : List.of(FieldType.NUMBER, FieldType.MULTI_USER, FieldType.DATE)) {
            connect.jira().site().retypeField(field, type);
            connect.edit(ISSUE, issue -> issue.summary(type.name()));
            catchUp(connect.start(1));
        }

        var schemas = connect.log.stream()
                .map(IngestionRecord::valueSchema)
                .distinct()
                .map(RoundTrip::avroSchema)
                .toList();
        assertThat(schemas)
                .hasSize(5)
                .allSatisfy(reader -> assertThat(schemas)
                        .allMatch(writer ->
                                checkReaderWriterCompatibility(reader, writer).getType() == COMPATIBLE));
        connect.log.forEach(record -> RoundTrip.assertSurvives((Struct) record.value()));
    }

    @Test
    void aSiteWithThousandsOfCustomFieldsFitsATable() {
        SteppedConnect connect =
                new SteppedConnect(new InProcessSite(JiraSimulator.cloud().issues(2)));
        List<String> fields = IntStream.range(0, 1700)
                .mapToObj(number -> connect.jira().site().addField("Field " + number, FieldType.TEXT))
                .toList();
        String unnamed = fields.get(1698);
        connect.edit(ISSUE, issue -> issue.field(unnamed, "kept").field(fields.get(1699), "named"));

        connect.set("record.layout", "flat", "custom.fields", "*," + fields.get(1699) + ":last")
                .start(1)
                .run();

        Struct issue = issue(connect);
        assertThat(issue.schema().fields())
                .hasSizeLessThan(220)
                .anyMatch(field -> field.name().startsWith(fields.get(0)));
        assertThat(issue.getString("last_str")).isEqualTo("named");
        assertThat(issue.getString("fields")).contains(unnamed, "kept");
    }

    @Test
    void aNulNeverReachesADatabase() {
        SteppedConnect connect = flat("streams", "issues,issue_labels");

        connect.edit(ISSUE, issue -> issue.summary("a\0b").labels("c\0d"));

        assertThat(catchUp(connect))
                .isNotEmpty()
                .noneMatch(record -> (record.key() + " " + record.value()).contains("\0"));
        assertThat(issue(connect).getString("summary")).matches("a.?b");
    }

    @Test
    void commentsThatGrowAsJsonTextSpillAndAreNotCut() {
        SteppedConnect connect = flat("max.record.bytes", "64KB");
        String quotes = "\"".repeat(20_000);

        connect.jira().site().addComment(ISSUE, quotes);
        catchUp(connect);

        assertThat(issue(connect).getString("warnings"))
                .contains("comments:spilled")
                .doesNotContain("truncated");
        assertThat(rows(connect, "jira_comments")).anyMatch(row -> quotes.equals(row.getString("body")));
    }

    @Test
    void aRowThatIsCutFitsAndKeepsValidJson() throws IOException {
        SteppedConnect connect = flat("max.record.bytes", "32KB");

        connect.edit(
                ISSUE,
                issue -> issue.labels(IntStream.range(0, 2000)
                        .mapToObj(number -> "\"label\"" + number)
                        .toArray(String[]::new)));
        catchUp(connect);

        Struct issue = issue(connect);
        assertThat(RoundTrip.json(issue).length).isLessThanOrEqualTo(32 << 10);
        assertThat(JSON.readTree(issue.getString("labels")).size()).isBetween(100, 1999);
        assertThat(issue.getString("warnings")).contains("record:truncated");
    }

    @Test
    void tighterPrivacyRemovesPeopleUnderFlatKeys() {
        SteppedConnect connect = flat("streams", "issues,users");
        assertThat(rows(connect, "jira_users")).isNotEmpty();
        assertThat(rows(connect, "jira_issues")).anyMatch(row -> row.get("reporter_name") != null);

        catchUp(connect.set("personal.data", "drop").start(1));

        assertThat(rows(connect, "jira_users")).isEmpty();
        assertThat(rows(connect, "jira_issues"))
                .allMatch(row -> row.get("reporter_name") == null && row.get("reporter_id") == null);
    }

    private static SteppedConnect flat(String... settings) {
        SteppedConnect connect =
                new SteppedConnect(new InProcessSite(JiraSimulator.cloud().issues(5)), settings);
        catchUp(connect.set("record.layout", "flat").start(1));
        return connect;
    }

    private static Struct issue(SteppedConnect connect) {
        return rows(connect, "jira_issues").stream()
                .filter(row -> row.getInt64("id") == ISSUE)
                .findAny()
                .orElseThrow();
    }

    private static List<Struct> rows(SteppedConnect connect, String topic) {
        return connect.worker.broker().compacted(topic).values().stream()
                .map(record -> (Struct) record.value())
                .toList();
    }

    private static List<String> topics(List<IngestionRecord> records) {
        return records.stream().map(IngestionRecord::topic).toList();
    }

    /** The values that a row has, under names stripped of all that the layouts spell differently. */
    private static Map<String, JsonNode> cells(Struct row) throws IOException {
        Map<String, JsonNode> cells = new TreeMap<>();
        for (Map.Entry<String, JsonNode> field :
                JSON.valueToTree(PlainValues.of(row)).properties()) {
            String name = field.getKey().replaceAll("^jira_|_", "").toLowerCase(Locale.ROOT);
            JsonNode value = field.getValue();
            if (value.isObject() && PEOPLE.contains(name)) {
                cells.put(name + "id", value.get("accountId"));
                cells.put(name + "name", value.get("displayName"));
            } else if (value.isObject()) {
                value.forEachEntry((inner, cell) -> cells.put(name + inner.toLowerCase(Locale.ROOT), cell));
            } else {
                cells.put(name, value.isArray() ? JSON.valueToTree(JSON.writeValueAsString(value)) : value);
            }
        }
        cells.values().removeIf(JsonNode::isNull);
        return cells;
    }
}
