package io.headrace.jira.flat;

import static io.headrace.jira.table.Column.bool;
import static io.headrace.jira.table.Column.int64;
import static io.headrace.jira.table.Column.struct;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.headrace.jira.table.Column;
import io.headrace.jira.table.RoundTrip;
import io.headrace.jira.table.Table;
import io.headrace.jira.table.TableStream;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlatSchemasTest {
    private static final RecordFormat FLAT = new RecordFormat(true, false);

    @ParameterizedTest
    @ValueSource(strings = {"tombstone", "row"})
    void everyStreamHasPlainScalarColumnsThatSurviveAvro(String deleteRecord) {
        AllStreams streams = new AllStreams("record.layout", "flat", "delete.record", deleteRecord);

        assertThat(streams.byName).hasSizeGreaterThan(70).allSatisfy((name, stream) -> {
            RecordForm form = streams.form(name);
            Struct key = filled(stream.keySchema());
            Row row = form.row(key, Row.of(RowKey.EMPTY, filled(stream.valueSchema())), Instant.EPOCH);

            assertThat(form.valueSchema().fields()).allSatisfy(field -> {
                assertThat(field.name()).matches("[a-z][a-z0-9_]{0,62}").isEqualTo(SqlNames.column(field.name()));
                assertThat(field.schema().type().isPrimitive()).isTrue();
                assertThat(row.value().get(field)).isNotNull();
            });
            assertThat(form.valueSchema().fields())
                    .startsWith(form.keySchema().fields().toArray(Field[]::new));
            RoundTrip.assertSurvives(row);
            RoundTrip.assertSurvives(form.key(key));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"nested", "flat"})
    void everyStreamHasADeletionRowThatNamesItsKey(String layout) {
        AllStreams streams = new AllStreams("record.layout", layout, "delete.record", "row");

        assertThat(streams.byName).allSatisfy((name, stream) -> {
            RecordForm form = streams.form(name);
            Struct key = filled(stream.keySchema());
            Row deletion = form.deletion(key, Instant.EPOCH);

            assertThat(deletion.value().getBoolean("deleted")).isTrue();
            assertThat(form.keySchema().fields())
                    .allMatch(field ->
                            form.key(key).get(field).equals(deletion.value().get(field.name())));
            RoundTrip.assertSurvives(deletion);
            RoundTrip.assertSurvives(form.row(key, Row.of(RowKey.EMPTY, filled(stream.valueSchema())), Instant.EPOCH));
        });
    }

    @ParameterizedTest
    @CsvSource({
        "key, jira_key",
        "from, jira_from",
        "user, jira_user",
        "currentDate, jira_current_date",
        "rank, jira_rank",
        "qualify, jira_qualify",
        "lookup, jira_lookup",
        "xmin, jira_xmin",
        "team_DISPLAYNAMES, team_displaynames",
        "size16, size16",
        "issueId, issue_id"
    })
    void aReservedWordIsNeverAColumn(String field, String column) {
        assertThat(columns(FLAT, int64(field, "a", ""))).containsExactly("id", column);
    }

    @Test
    void namesThatCollideOrAreTooLongAreRefused() {
        Table parent = Table.of("Parent", int64("id", "id", ""));

        assertThatThrownBy(() -> columns(FLAT, struct("parent", "a", parent, ""), int64("parentId", "b", "")))
                .hasMessage("Two columns would be named parent_id.");
        assertThatThrownBy(() -> columns(FLAT, int64("key", "a", ""), int64("jiraKey", "b", "")))
                .hasMessage("Two columns would be named jira_key.");
        assertThatThrownBy(() -> columns(FLAT, int64("aB".repeat(22), "a", ""))).hasMessageContaining("63");
    }

    @Test
    void aStreamKeepsADeletedOfItsOwn() {
        assertThat(columns(new RecordFormat(true, true), bool("deleted", "a", "")))
                .containsExactly("id", "deleted", "read_at", "jira_deleted");
    }

    @ParameterizedTest
    @CsvSource({
        "1:due, due_date",
        "1:status_category_change, status_category_change_date",
        "'1:current,2:jira_current', jira_current_date"
    })
    void anAliasThatCouldRepeatAColumnIsRefused(String fields, String column) {
        assertThatThrownBy(() -> new AllStreams("record.layout", "flat", "custom.fields", fields))
                .isInstanceOf(ConfigException.class)
                .hasMessageContainingAll("custom.fields", column, "another alias");
        assertThat(new AllStreams("custom.fields", fields).byName).isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "My-Jira.EU, ${prefix}.${stream}, domain.issues, my_jira_eu_domain_issues",
        "2nd, ${prefix}.${stream}, issues, jira_2nd_issues",
        "jira, ${stream}, groups, jira_groups",
        "second, shared.${stream}, domain.issues, shared_domain_issues"
    })
    void aTopicNeedsNoQuoting(String prefix, String pattern, String stream, String topic) {
        AllStreams streams =
                new AllStreams("record.layout", "flat", "topic.prefix", prefix, "topic.name.pattern", pattern);

        assertThat(streams.config.streams().topics().of(stream)).isEqualTo(topic);
    }

    @Test
    void aPrefixTooLongForATableIsRefused() {
        assertThatThrownBy(() -> new AllStreams("record.layout", "flat", "topic.prefix", "a".repeat(50)))
                .hasMessageContainingAll("topic.prefix", "63");
    }

    private static List<String> columns(RecordFormat format, Column... others) {
        Table table = Table.of(
                "Sample",
                Stream.concat(Stream.of(int64("id", "id", "").key()), Stream.of(others))
                        .toList());
        return AllStreams.names(RecordForm.of(format, new TableStream("samples", "", table, 0), table.schema())
                .valueSchema());
    }

    private static Struct filled(Schema schema) {
        Struct struct = new Struct(schema);
        schema.fields().forEach(field -> struct.put(field, sample(field.schema())));
        return struct;
    }

    private static Object sample(Schema schema) {
        return switch (schema.type()) {
            case STRUCT -> filled(schema);
            case ARRAY -> List.of(sample(schema.valueSchema()));
            case STRING -> "\"é😀\n";
            case BOOLEAN -> true;
            case FLOAT64 -> 0.5;
            case INT32 -> schema.name() == null ? (Object) 7 : Date.from(Instant.EPOCH);
            default -> schema.name() == null ? (Object) 7L : Date.from(Instant.EPOCH);
        };
    }
}
