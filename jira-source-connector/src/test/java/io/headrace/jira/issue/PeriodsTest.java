package io.headrace.jira.issue;

import static io.headrace.jira.issue.TestIssues.values;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Odd histories, and what users of other tools have reported as wrong. Times are minutes since the creation. */
class PeriodsTest {
    private static final Instant CREATED = Instant.parse("2026-01-01T00:00:00Z");
    private static final FieldCatalog CATALOG = TestIssues.catalog(
            "1|Sprint|array:json|gh-sprint",
            "2|Story Points|number|float",
            "3|Team|option|select",
            "4|Team|option|select",
            "5|Labels|array:string|labels",
            "6|Sizes|array:option|multiselect",
            "7|When|datetime|datetime",
            "8|Owner|user|userpicker",
            "9|Epic Link|any|gh-epic-link",
            "10|Rank|any|gh-lexo-rank",
            "11|App|any|app");

    @Test
    void anIssueIsInEachSprintOnceAtATimeFromItsCreationUntilItIsTakenOut() {
        Family family = render(
                "customfield_1:[{id:38,name:'A, b'},{id:40,name:'C'}],customfield_3:{id:'2',value:'Blue'}",
                "1|customfield_1|38|A, b||",
                "2|customfield_1|||38|A, b",
                "3|customfield_3|1|Red|2|Blue",
                "4|customfield_1|38|A, b|38, 40|A, b, C",
                "5|customfield_1|38|A, b|38, 40|A, b, C");

        assertThat(values(family, "issue_sprint_periods"))
                .map(row -> row.get("sprintId") + " " + span(row))
                .containsExactly("38 0-1", "38 2-", "40 4-");
        assertThat(periods(family, "customfield_1")).containsExactly("38:A, b 0-1", "38:A, b 2-", "40:C 4-");
    }

    @Test
    void aSprintHoldsAnIssueThatWasCreatedInIt() {
        assertThat(values(render("customfield_1:[{id:38,name:'A'}]"), "issue_sprint_periods"))
                .map(PeriodsTest::span)
                .containsExactly("0-");
    }

    @Test
    void equalEstimatesOfTwoIssuesAreTwoRows() {
        Families families = TestIssues.only("issue_field_periods");
        assertThat(Stream.of(7, 8)
                        .flatMap(id -> values(
                                families.render(issue("customfield_2:3").put("id", id), CATALOG), "issue_field_periods")
                                .stream())
                        .filter(row -> row.getBoolean("isStoryPoints"))
                        .distinct()
                        .mapToDouble(row -> row.getFloat64("numberValue"))
                        .sum())
                .isEqualTo(6);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            two changes in a day # priority # priority:{id:'3',name:'C'} # 1|priority|1|A|2|B;2|priority|2|B|3|C # 1:A 0-1;2:B 1-2;3:C 2-
            years take no more rows # priority # priority:{id:'2',name:'B'} # 2000000|priority|1|A|2|B # 1:A 0-2000000;2:B 2000000-
            namesakes # customfield_3 # customfield_3:{id:'1',value:'A'},customfield_4:{id:'2',value:'B'} # 1|customfield_4|1|A|2|B # 1:A 0-
            namesakes without ids # customfield_3 # customfield_3:{id:'1',value:'A'},customfield_4:null # 1|+Team|2|B|1|A # 1:A 0- inferred
            the namesake that the issue has # customfield_4 # customfield_4:{id:'1',value:'A'} # 1|+Team|2|B|1|A # 2:B 0-1;1:A 1-
            a custom field with a system name # labels # labels:['a'],customfield_5:['b'] # 1|+Labels||||b # a 0-
            ids of different fields # issuetype # issuetype:{id:'1',name:'Bug'},customfield_3:{id:'1',value:'A'} # 1|customfield_3|||1|A # 1:Bug 0-
            ids and names of a list # customfield_6 # customfield_6:[{id:'2',value:'M'}] # 1|customfield_6|[1, 2]|S,xs,M|[2]|M # 1:S,xs 0-1;2:M 0-
            a list in another order # customfield_6 # customfield_6:[{id:'1',value:'S'},{id:'2',value:'M'}] # 1|customfield_6|[1, 2]|S,M|[2, 1]|M,S # 1:S 0-;2:M 0-
            a migrated list # customfield_6 # customfield_6:[{id:'2',value:'M'}] # 1|customfield_6|[]|S|[]|M # S 0-1;2:M 1-
            an unlogged move # status # status:{id:'3',name:'Done'} # 1|status|2|Doing|1|To Do # 2:Doing 0-1;1:To Do 1-1 inferred;3:Done 1- inferred
            a move without ids # status # status:{id:'3',name:'Done'} # 1|status||To Do||Done # To Do 0-1;3:Done 1-
            commas in numbers # customfield_2 # customfield_2:0 # 1|customfield_2||1,45||1,000.50;2|customfield_2||1,000.50||0.0 # 1.45 0-1;1000.5 1-2;0 2-
            no number # customfield_2 # customfield_2:3 # 1|customfield_2||many||3 # null 0-1;3 1-
            an estimate of nothing # timeestimate # timeestimate:null # 1|timeestimate|60|60|0|0 # 60 0-1
            a time without seconds # customfield_7 # customfield_7:'2021-02-03T09:00:00.000+0100' # 1|customfield_7|||2021-02-03T08:00+0000|3/Feb/21 # 2021-02-03T08:00:00.000Z 1-
            one instant out of order # priority # priority:{id:'3',name:'C'} # 1|priority|2|B|3|C;1|priority|1|A|2|B # 1:A 0-1;2:B 1-1;3:C 1-
            cleared and set in one edit # priority # priority:{id:'2',name:'B'} # 1|priority|||2|B&priority|1|A|| # 1:A 0-1;2:B 1-
            added, removed, added and renamed # components # components:[{id:'1',name:'New'}] # 1|Component|||1|Old;2|Component|1|Old||;3|Component|||1|Old # 1:Old 1-2;1:New 3-
            swapped in one item # fixVersions # fixVersions:[{id:'2',name:'B'}] # 1|Fix Version|1|A|2|B # 1:A 0-1;2:B 1-
            a deleted version # versions # versions:[] # 1|Version|||1|A # 1:A 1-1 inferred
            options with new ids # customfield_3 # customfield_3:{id:'9',value:'A'} # 1|customfield_3|||1|A # 9:A 1- inferred
            an option without its id # customfield_3 # customfield_3:{id:'9',value:'A'} # 1|customfield_3||||A # 9:A 1-
            a person by user name # customfield_8 # customfield_8:{name:'u',key:'k',displayName:'U'} # 1|customfield_8||||u # k:U 1-
            a deleted field # customfield_99 # labels:[] # 1|customfield_99||x||y # x 0-1;y 1-1 inferred
            four empty sides # customfield_11 # customfield_11:'x' # 1|customfield_11|||| # x 0-
            an app's JSON # customfield_11 # customfield_11:{a:1} # 1|customfield_11||||x # x 1-
            three spellings of a parent # parent # parent:{id:'3',key:'C-1'} # 1|Parent|||1|A-1;2|customfield_9|1|A-1|2|B-1&IssueParentAssociation|1|A-1|2|B-1;3|IssueParentAssociation|2|B-1|3|C-1 # 1:A-1 1-2;2:B-1 2-3;3:C-1 3-
            two links to one issue # issuelinks # issuelinks:[{type:{outward:'blocks'},outwardIssue:{key:'B-1'}}] # 1|Link|||B-1|This issue blocks B-1;2|Link|B-1|This issue clones B-1|| # B-1:clones B-1 0-2;B-1:blocks B-1 1-
            history before the creation # priority # priority:{id:'2',name:'B'} # -5|priority|1|A|2|B # 1:A 0-0;2:B 0-
            history read after the issue # priority # priority:{id:'1',name:'A'},updated:'2026-01-01T00:00:00Z' # 1|priority|1|A|2|B # 1:A 0-
            """)
    void replays(String description, String fieldId, String fields, String history, String expected) {
        assertThat(periods(render(fields, history.split(";", -1)), fieldId))
                .as(description)
                .containsExactly(expected.split(";", -1));
    }

    @Test
    void leavesOutLongTextsRankAndWhatIsNoField() {
        Family family = render(
                "description:'b',customfield_10:'0|i'",
                "1|description||a||b",
                "2|customfield_10||||Ranked higher",
                "3|Workflow|1|a|2|b&WorklogId|||1|1&RemoteIssueLink|||1|a&Comment|a|||&+Epic Child|||1|A-1");

        assertThat(values(family, "issue_field_periods"))
                .map(row -> row.get("fieldId"))
                .containsExactly("issuekey");
    }

    @Test
    void aChangeGetsTheIdOfTheOneFieldThatItsNameIdentifies() {
        Family family = render(
                "customfield_3:null,customfield_4:null",
                "1|Fix Version|||1|A&labels||||a&+Labels||||a&+Team|||1|A&+Gone||||a&Link|||A-1|a");

        assertThat(values(family, "issue_changelogs"))
                .map(row -> row.get("fieldId"))
                .containsExactly("fixVersions", "labels", "customfield_5", null, null, null);
    }

    private static Family render(String fields, String... entries) {
        return TestIssues.everyStream().render(issue(fields, entries), CATALOG);
    }

    /** An entry is {@code minute|item&item}, and an item {@code field|from|fromString|to|toString}. A + marks a custom field's name. */
    private static ObjectNode issue(String fields, String... entries) {
        ObjectNode issue = TestIssues.issue("created:'" + CREATED + "'," + fields);
        ArrayNode histories = issue.putObject("changelog").putArray("histories");
        for (String entry : entries) {
            String[] minuteAndItems = entry.split("\\|", 2);
            ArrayNode items = histories
                    .addObject()
                    .put("id", histories.size())
                    .put(
                            "created",
                            CREATED.plus(Duration.ofMinutes(Long.parseLong(minuteAndItems[0])))
                                    .toString())
                    .putArray("items");
            for (String item : minuteAndItems[1].split("&", -1)) {
                String[] sides = item.split("\\|", -1);
                boolean hasId = sides[0].startsWith("customfield_");
                items.addObject()
                        .put("field", sides[0].replace("+", ""))
                        .put("fieldId", hasId ? sides[0] : null)
                        .put("fieldtype", hasId || sides[0].startsWith("+") ? "custom" : "jira")
                        .put("from", sides[1])
                        .put("fromString", sides[2])
                        .put("to", sides[3])
                        .put("toString", sides[4]);
            }
        }
        return issue;
    }

    private static List<String> periods(Family family, String fieldId) {
        return values(family, "issue_field_periods").stream()
                .filter(row -> row.get("fieldId").equals(fieldId))
                .map(row -> (row.get("valueId") == null ? "" : row.get("valueId") + ":") + row.get("value") + " "
                        + span(row))
                .toList();
    }

    private static String span(Struct row) {
        return Stream.of("startDate", "endDate")
                        .map(name -> row.get(name) instanceof Date date
                                ? Long.toString(Duration.between(CREATED, date.toInstant())
                                        .toMinutes())
                                : "")
                        .collect(joining("-"))
                + (row.getBoolean("inferred") ? " inferred" : "");
    }
}
