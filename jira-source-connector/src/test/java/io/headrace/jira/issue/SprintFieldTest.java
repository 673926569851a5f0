package io.headrace.jira.issue;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.mirror.row.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;

class SprintFieldTest {
    private static final FieldCatalog CATALOG = TestIssues.catalog("1|Sprint|array:string|gh-sprint");
    private static final Families FAMILIES = TestIssues.only("issues");

    private static Row render(FieldCatalog catalog, JsonNode... sprints) {
        ObjectNode issue = TestIssues.issue("");
        issue.withObjectProperty("fields").putArray("customfield_1").addAll(List.of(sprints));
        return TestIssues.rows(FAMILIES.render(issue, catalog), "issues").get(0);
    }

    private static JsonNode string(String address, String body) {
        return JsonNodeFactory.instance.textNode(
                "com.atlassian.greenhopper.service.sprint.Sprint@" + address + "[" + body + "]");
    }

    @Provide
    Arbitrary<String> awkwardText() {
        return Arbitraries.of(
                        "A", ", B", "\n* y", "]", "[", "=", ",id=x", ",state=of mind", ",endDate=soon", ",x=1", "é")
                .list()
                .ofMaxSize(6)
                .map(pieces -> String.join("", pieces));
    }

    @Property(seed = "1", tries = 300)
    void aDataCenterStringGivesWhatCloudsObjectGives(
            @ForAll("awkwardText") String name, @ForAll("awkwardText") String goal, @ForAll long order) {
        List<String> pairs = new ArrayList<>(List.of(
                "id=363",
                "rapidViewId=3",
                "state=CLOSED",
                "name=" + name,
                "goal=" + goal,
                "sequence=363",
                "synced=false",
                "startDate=2020-01-01T10:00:00.000+01:00",
                "endDate=2020-01-15T09:00:00.000Z",
                "completeDate=<null>"));
        Collections.shuffle(pairs, new Random(order));
        ObjectNode cloud = (ObjectNode)
                TestIssues.json(
                        "{id:363,boardId:3,state:'closed',startDate:'2020-01-01T09:00:00.000Z',endDate:'2020-01-15T09:00:00.000Z'}");

        Struct expected =
                render(CATALOG, cloud.put("name", name).put("goal", goal)).value();

        assertThat(expected.<Struct>getArray("sprints").get(0).get("goal")).isEqualTo(goal.isEmpty() ? null : goal);
        assertThat(render(CATALOG, string("2fd2", String.join(",", pairs))).value())
                .isEqualTo(expected);
    }

    @Test
    void sprintsOfBothShapesAreOrderedByStartAndThenId() {
        Struct issue = render(
                        CATALOG,
                        TestIssues.json("{id:1,name:'Future',state:'future',boardId:1}"),
                        string("a", "id=9,name=Second,startDate=2020-02-01T00:00:00.000Z"),
                        string("b", "id=10,name=Third,startDate=2020-02-01T00:00:00.000Z"),
                        TestIssues.json("{id:20,name:'First',startDate:'2020-01-01T00:00:00.000Z'}"))
                .value();

        assertThat(issue.<Struct>getArray("sprints"))
                .extracting(sprint -> sprint.getInt64("id"))
                .containsExactly(20L, 9L, 10L, 1L);
        assertThat(issue.<Struct>getArray("fields").get(0).get("value"))
                .isEqualTo("[\"First\",\"Second\",\"Third\",\"Future\"]");
    }

    @Test
    void theObjectsAddressIsNoChangeEvenIfTheFieldIsUnlisted() {
        Row row = render(FieldCatalog.EMPTY, string("1a", "id=1,name=S"));

        assertThat(row.value().getArray("sprints")).hasSize(1);
        assertThat(row.hash())
                .isEqualTo(
                        render(FieldCatalog.EMPTY, string("2b", "id=1,name=S")).hash());
    }
}
