package io.headrace.jira.flat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Timestamp;
import org.junit.jupiter.api.Test;

/** The tables that views.sql creates must be ones that a sink can complete and fill. */
class ViewTablesTest {
    private static final Pattern TABLE =
            Pattern.compile("CREATE TABLE IF NOT EXISTS jira_(\\w+) \\(([^;]+),\\s+PRIMARY KEY \\(([^)]+)\\)\\s+\\);");

    @Test
    void eachTableHasItsStreamsKeyAndColumnTypes() throws IOException {
        String sql = Files.readString(Path.of(System.getProperty("headrace.root"), "config/warehouse/views.sql"));
        AllStreams streams = new AllStreams("record.layout", "flat", "streams", "*");

        List<MatchResult> tables = TABLE.matcher(sql).results().toList();

        assertThat(tables).isNotEmpty().hasSize(sql.split("CREATE TABLE", -1).length - 1);
        for (MatchResult table : tables) {
            RecordForm form = streams.form(table.group(1));
            List<Field> fields = form.valueSchema().fields();
            assertThat(items(table.group(3))).as(table.group(1)).isEqualTo(AllStreams.names(form.keySchema()));
            // A sink can add a column later only if it is optional.
            assertThat(items(table.group(2)))
                    .as(table.group(1))
                    .isSubsetOf(definitions(fields))
                    .containsAll(definitions(fields.stream()
                            .filter(field -> !field.schema().isOptional())
                            .toList()));
        }
    }

    private static List<String> items(String list) {
        return List.of(list.strip().split(",\\s+", -1));
    }

    private static List<String> definitions(List<Field> fields) {
        return fields.stream()
                .map(field -> field.name() + " " + type(field.schema())
                        + (field.schema().isOptional() ? "" : " NOT NULL"))
                .toList();
    }

    private static String type(Schema schema) {
        if (schema.name() != null) {
            return schema.name().equals(Timestamp.LOGICAL_NAME) ? "timestamp" : schema.name();
        }
        return switch (schema.type()) {
            case INT32 -> "integer";
            case INT64 -> "bigint";
            case FLOAT64 -> "double precision";
            case STRING -> "text";
            default -> schema.type().getName();
        };
    }
}
