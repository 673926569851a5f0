package io.headrace.jira.issue;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.table.RoundTrip;
import io.headrace.mirror.row.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class OddIssueTest {
    private static final JsonNode ODDITIES = TestIssues.json("""
            [null,'',' ','\\u0000','a\\u0000b',true,-1,1.5,1e400,99999999999999999999,-9223372036854775808,'51502-06-08',[],{},[null],[[1]],['a',{}],
             {type:'doc',content:'a'},{type:'doc',content:[{type:'date',attrs:{timestamp:'x'}}]},{value:{}},{ongoingCycle:1},{'\\u0000':1},
             {accountId:{}},{id:[]},'Sprint@1[','Sprint@1[]','Sprint@1[id=99999999999999999999,name=]']""");
    private static final List<Families> SETTINGS = List.of(
            TestIssues.everyStream("custom.fields=*"),
            TestIssues.everyStream(
                    "custom.fields=*", "text.format=html", "personal.data=pseudonymize", PersonalDataTest.KEY),
            TestIssues.everyStream(
                    "custom.fields=3,4", "personal.data=drop", "restricted.content=withhold", "max.record.bytes=16KB"));

    @Property(seed = "1", tries = 600)
    void anyValueInAnyPlaceStillGivesValidRows(@ForAll long seed) {
        Random random = new Random(seed);
        ObjectNode issue = MarkedIssue.ISSUE.deepCopy();
        List<Consumer<JsonNode>> places = new ArrayList<>();
        collectPlaces(issue, places);
        for (int i = 0; i < 25; i++) {
            places.get(random.nextInt(places.size())).accept(ODDITIES.get(random.nextInt(ODDITIES.size())));
        }
        issue.put("id", "7");

        Family family = SETTINGS.get(random.nextInt(SETTINGS.size())).render(issue, MarkedIssue.CATALOG);

        assertThat(TestIssues.rows(family, "issues")).hasSize(1);
        family.rows().values().forEach(rows -> {
            assertThat(rows).map(Row::key).doesNotHaveDuplicates();
            assertThat(rows).allMatch(row -> RoundTrip.json(row.value()).length <= row.bytes());
        });
        assertThat(PersonalDataTest.output(family)).doesNotContain("\0");
    }

    private static void collectPlaces(JsonNode node, List<Consumer<JsonNode>> places) {
        if (node instanceof ObjectNode object) {
            object.fieldNames().forEachRemaining(name -> places.add(odd -> object.set(name, odd)));
        } else if (node instanceof ArrayNode array && !array.isEmpty()) {
            places.add(odd -> array.set(0, odd));
        }
        node.forEach(child -> collectPlaces(child, places));
    }
}
