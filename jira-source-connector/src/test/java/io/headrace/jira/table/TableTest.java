package io.headrace.jira.table;

import static io.headrace.jira.table.Column.int32;
import static io.headrace.jira.table.Column.int64;
import static io.headrace.jira.table.Column.string;
import static io.headrace.jira.table.Column.strings;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.headrace.jira.privacy.Privacy;
import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;

class TableTest {
    private static final Table TABLE = Table.of(
            "Thing",
            int64("ownerId", "/id", "").ownerId(),
            string("id", "groupId", "").dataCenter("name").key(),
            string("text", "text", ""),
            string("url", "self", "").uncounted(),
            int32("count", "count", ""),
            strings("names", "groups[].members[].name", ""));
    private static final JsonNode OWNER = JsonNodeFactory.instance.objectNode().put("id", "5");

    private final Reading reading = new Reading(OWNER, Privacy.KEEP);

    private Optional<Row> read(String json) throws IOException {
        return TABLE.row(new ObjectMapper().readTree(json.replace('\'', '"')), reading);
    }

    private Row withText(String text) {
        return TABLE.row(JsonNodeFactory.instance.objectNode().put("name", "a").put("text", text), reading)
                .orElseThrow();
    }

    @Test
    void followsPathsOfEitherDeploymentAndThroughArrays() throws IOException {
        Row row = read("{'name':'a','groups':[{'members':[{'name':'z'},{}]},{'members':[{'name':'b'}]}]}")
                .orElseThrow();

        assertThat(row.value().get("names")).isEqualTo(List.of("b", "z"));
        assertThat(new TableStream("things", "", TABLE, 0).key(5, row.key())).hasToString("Struct{ownerId=5,id=a}");
        assertThat(read("{'groupId':'g','name':'a'}").orElseThrow().key()).isEqualTo(RowKey.of("g"));
        assertThat(read("{'text':'no key'}")).isEmpty();
    }

    @Test
    void aValueThatDoesNotFitIsNullAndAWarning() throws IOException {
        Row row = read("{'name':'a','count':3000000000,'text':{'a':1}}").orElseThrow();

        assertThat(row.value()).hasToString("Struct{ownerId=5,id=a,names=[]}");
        assertThat(reading.warnings()).containsExactly("count:invalid:3000000000", "text:invalid:{\"a\":1}");
    }

    @Test
    void onlyCountedColumnsChangeTheHash() throws IOException {
        Row one = read("{'name':'a','self':'1'}").orElseThrow();
        Row other = read("{'name':'a','self':'2'}").orElseThrow();

        assertThat(one.hash()).isEqualTo(other.hash());
        assertThat(Row.of(one.key(), one.value()).hash())
                .isNotEqualTo(Row.of(other.key(), other.value()).hash());
        assertThat(Row.of(one.key(), one.value(), Set.of("url")).hash())
                .isEqualTo(Row.of(other.key(), other.value(), Set.of("url")).hash());
    }

    @Test
    void smallEditsChangeTheHash() {
        assertThat(withText("Aa").hash()).isNotEqualTo(withText("BB").hash());
        assertThat(IntStream.range(0, 5000)
                        .map(n -> withText("Edit " + n + " of many").hash())
                        .distinct()
                        .count())
                .isEqualTo(5000);
    }

    @Property(seed = "1", tries = 100)
    void theSizeBoundHoldsForEscapedAndWideText(
            @ForAll @Chars({'a', '"', '\\', '\n', '\b', '\1', 'é', '語', '\177', 'e'}) String text) {
        RoundTrip.assertSurvives(withText(text.replace("e", "😀").repeat(20)));
    }
}
