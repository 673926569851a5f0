package io.headrace.jira;

import static io.headrace.jira.SteppedConnect.loaded;
import static java.time.Duration.ofDays;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.headrace.simulator.jira.Deployment;
import io.headrace.simulator.jira.FieldType;
import io.headrace.simulator.jira.JiraSimulator;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;

class FieldValuesTest {
    private static final String STREAM = "issue_field_values";

    @OnBothDeployments
    void everyValueOfTheIssueRecordIsARowThatJoinsToItsField(Deployment deployment) {
        SteppedConnect connect = SteppedConnect.on(
                JiraSimulator.builder(deployment).issues(20).customFields(30), "streams", "issues,fields," + STREAM);
        Steps.catchUp(connect);

        Map<List<Object>, List<Struct>> rows = connect.compacted(STREAM).values().stream()
                .collect(groupingBy(row -> List.of(row.get("issueId"), row.get("fieldId"))));
        int values = 0;
        for (Struct issue : connect.compacted("issues").values()) {
            for (Struct field : issue.<Struct>getArray("fields")) {
                List<Struct> own = rows.get(List.of(issue.get("id"), field.get("id")));
                String type = field.getString("type");
                assertThat(own)
                        .map(row -> row.getInt64("position"))
                        .isEqualTo(LongStream.range(0, own.size()).boxed().toList());
                assertThat(own).allSatisfy(row -> {
                    assertThat(row.get("valueId") != null)
                            .as(type)
                            .isEqualTo(type.matches(".*(option|user).*")
                                    || "Sprint".equals(field.get("name"))
                                    || (type.equals("group") && deployment == Deployment.CLOUD));
                    assertThat(row.get("numberValue") != null).isEqualTo(type.equals("number"));
                    assertThat(row.get("dateValue") != null).isEqualTo(type.equals("date"));
                    assertThat(row.get("timestampValue") != null).isEqualTo(type.equals("datetime"));
                    assertThat(type.contains("user") || field.getString("value").contains(row.getString("value")))
                            .isTrue();
                });
                values++;
            }
        }
        assertThat(rows).hasSize(values).hasSizeGreaterThan(500);
        assertThat(connect.compacted("fields").values())
                .map(field -> field.get("id"))
                .containsAll(rows.keySet().stream().map(key -> key.get(1)).toList());
    }

    @OnBothDeployments
    void anEditSendsOnlyTheRowsThatItChanges(Deployment deployment) {
        SteppedConnect connect = loaded(deployment, 1, "streams", STREAM + ",issue_labels");
        String tags = connect.jira().site().addField("Tags", FieldType.LABELS);
        String cost = connect.jira().site().addField("Cost", FieldType.NUMBER);
        connect.edit(
                10_000,
                issue -> issue.field(tags, List.of("b", "a")).field(cost, 0).labels("x", "y"));
        connect.poll();

        connect.edit(
                10_000,
                issue -> issue.field(tags, List.of("a")).field(cost, 2.5).labels("y"));

        assertThat(connect.poll())
                .map(record -> record.key() + " "
                        + (record.value() == null ? "gone" : ((Struct) record.value()).get("numberValue")))
                .containsExactlyInAnyOrder(
                        "Struct{issueId=10000,fieldId=" + tags + ",position=1} gone",
                        "Struct{issueId=10000,fieldId=" + cost + ",position=0} 2.5",
                        "Struct{issueId=10000,label=x} gone");
        assertThat(connect.runAfter(ofDays(8))).isEmpty();
    }

    @Test
    void aNewRankAloneSendsNothing() {
        SteppedConnect connect = loaded(Deployment.CLOUD, 1, "streams", STREAM);

        connect.edit(10_000, issue -> issue.raw("customfield_10019", "0|zzzz:"));

        assertThat(connect.poll()).isEmpty();
    }
}
