package io.headrace.jira.issue;

import static io.headrace.jira.issue.TestIssues.issue;
import static io.headrace.jira.issue.TestIssues.only;
import static io.headrace.jira.issue.TestIssues.value;
import static io.headrace.jira.issue.TestIssues.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.table.RoundTrip;
import io.headrace.jira.table.RowStream;
import io.headrace.mirror.row.Row;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Flatten;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IssueRecordTest {
    private static final FieldCatalog CATALOG = TestIssues.catalog(
            "1|Rank|any|gh-lexo-rank",
            "2|Development|any|devsummarycf",
            "3|SLA|sd-servicelevelagreement|sd-sla-field",
            "4|Time in Status|any|timeinstatus",
            "5|Notes|string|textarea",
            "6|Sprint|array:json|gh-sprint");

    @Test
    void onlyIdAndKeyAreRequiredAndMissingListsAreEmpty() {
        Struct issue = value("summary:'',timetracking:{},labels:null", CATALOG);

        assertThat(issue.schema().fields())
                .hasSize(51)
                .filteredOn(field -> !field.schema().isOptional())
                .extracting(field -> field.name())
                .containsExactly("key", "id");
        assertThat(issue)
                .hasToString(
                        "Struct{key=AB-1,id=7,fields=[],affectedVersions=[],fixVersions=[],components=[],attachments=[],comments=[],"
                                + "issueLinks=[],worklog=[],subtasks=[],labels=[],url=https://jira.example.com/jira/browse/AB-1,sprints=[],warnings=[]}");
        Schema key = only("issues").streams().get("issues").keySchema();
        assertThat(key.name()).isEqualTo("io.headrace.jira.IssueKey");
        assertThat(key.fields())
                .singleElement()
                .matches(id -> id.name().equals("id") && id.schema().equals(Schema.INT64_SCHEMA));
    }

    @Test
    void peopleHaveAStableIdentityOnBothDeployments() {
        Struct issue = value(
                "reporter:{accountId:'a1',name:'old'},assignee:{name:'user2',key:'JIRAUSER2'},creator:{name:'user3'}",
                CATALOG);

        assertThat(issue.get("reporter")).hasToString("Struct{name=a1,accountId=a1}");
        assertThat(issue.get("assignee")).hasToString("Struct{name=user2,accountId=JIRAUSER2}");
        assertThat(issue.get("creator")).hasToString("Struct{name=user3,accountId=user3}");
    }

    @Test
    void timeTrackingFallsBackOnTheOlderFields() {
        assertThat(value("timetracking:{timeSpentSeconds:119},timespent:6000,timeestimate:0", CATALOG)
                        .get("timeTracking"))
                .hasToString("Struct{remainingEstimateMinutes=0,timeSpentMinutes=1}");
    }

    @Test
    void anAbsurdDateIsNullWithAWarningThatKeepsIt() {
        Family family = TestIssues.everyStream()
                .render(issue("duedate:'51502-06-08T14:46:42',comment:{comments:[{id:'1',created:'never'}]}"), CATALOG);

        Struct issue = values(family, "issues").get(0);
        assertThat(issue.get("dueDate")).isNull();
        assertThat(issue.getArray("warnings"))
                .containsExactly("comments.creationDate:invalid:never", "dueDate:invalid:51502-06-08T14:46:42");
        assertThat(values(family, "comments").get(0).getArray("warnings"))
                .containsExactly("creationDate:invalid:never");
        assertThat(family.warnings())
                .containsExactly(
                        "comments.creationDate:invalid:never",
                        "dueDate:invalid:51502-06-08T14:46:42",
                        "issue_field_periods.value:invalid");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            false # assignee:{name:'u',timeZone:'%1$s',avatarUrls:{'16x16':'%1$s'}}
            false # attachment:[{id:'1',content:'%s'}]
            false # lastViewed:'%1$s',workratio:%1$s
            false # duedate:'%s'
            false # customfield_1:'%1$s',customfield_2:'%1$s',customfield_4:'%1$s'
            false # customfield_3:{completedCycles:[],ongoingCycle:{elapsedTime:{millis:%s}}}
            false # customfield_3:{completedCycles:[{stopTime:{epochMillis:1,friendly:'%s days ago'}}]}
            true  # customfield_3:{completedCycles:[{elapsedTime:{millis:%s}}]}
            true  # customfield_5:'%s'
            true  # customfield_6:[{id:1,name:'S',goal:'%s'}]
            true  # updated:'2026-01-0%sT00:00:00.000+0000'
            true  # votes:{votes:%s}
            true  # comment:{comments:[{id:'1',body:'%s'}]}
            true  # assignee:{name:'u',displayName:'User %s'}
            """)
    void whatCountsAsAChange(boolean counts, String fields) {
        assertThat(differs(fields, "custom.fields=*")).isEqualTo(counts);
    }

    @Test
    void changesCanBeIgnoredAndAValueCountsWhereverItIsSent() {
        assertThat(differs("customfield_5:'%1$s',votes:{votes:%1$s}", "change.ignore.fields=customfield_5,Votes"))
                .isFalse();
        assertThat(differs("customfield_5:'%s'", "issue.fields.exclude=fields")).isFalse();
        assertThat(differs("customfield_5:'%s'", "issue.fields.exclude=fields", "custom.fields=5"))
                .isTrue();
    }

    private static boolean differs(String fields, String... settings) {
        return TestIssues.row(issue(fields.formatted(1)), CATALOG, settings).hash()
                != TestIssues.row(issue(fields.formatted(2)), CATALOG, settings).hash();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "issue.fields.exclude=labels",
                "custom.fields=1:a",
                "story.points.fields=1",
                "change.ignore.fields=votes",
                "change.ignore.fields=1",
                "text.format=html",
                "personal.data=drop",
                "restricted.content=withhold"
            })
    void settingsThatShapeTheRecordChangeItsShape(String setting) {
        assertThat(only("issues", setting).streams().get("issues").shape())
                .isNotEqualTo(only("issues").streams().get("issues").shape());
    }

    @Test
    void aSettingLeavesAloneTheStreamsThatItDoesNotShape() {
        Map<String, OwnedStream> plain = only("issues").streams();

        assertThat(only("issues", "text.format=html", "custom.fields=*")
                        .streams()
                        .values())
                .filteredOn(stream -> stream.shape() != plain.get(stream.name()).shape())
                .extracting(RowStream::name)
                .containsExactly("issues", "comments", "issue_field_values");
    }

    @Test
    void excludedFieldsLeaveTheRequestUnlessAnotherStreamNeedsThem() {
        String exclude = "issue.fields.exclude=Comment, worklog; update_date, status";

        assertThat(only("issues", exclude).needs(CATALOG).requestFields())
                .contains("-comment", "-worklog")
                .doesNotContain("-updated", "-status");
        assertThat(TestIssues.everyStream(exclude).needs(CATALOG).comments()).isTrue();
        assertThat(only("issues", exclude + ",fields", "custom.fields=5")
                        .needs(CATALOG)
                        .requestFields())
                .contains("created", "updated", "summary", "customfield_5", "customfield_6")
                .doesNotContain("*all", "comment", "worklog", "customfield_1");
        assertThat(value("", CATALOG, exclude).schema().field("comments")).isNull();
    }

    @Test
    void anUnknownOrRequiredFieldCannotBeExcluded() {
        assertThatThrownBy(() -> Families.check(TestIssues.settings("issue.fields.exclude=lables")))
                .isInstanceOf(ConfigException.class)
                .hasMessageContainingAll("issue.fields.exclude", "Did you mean 'labels'?");
        assertThatThrownBy(() -> Families.check(TestIssues.settings("issue.fields.exclude=ID")))
                .hasMessageContaining("keeps its id and key");
    }

    @Test
    void withoutTheArraysOfStructsTheRecordFlattens() {
        Struct issue = value(
                "assignee:{name:'u',avatarUrls:{'48x48':'a'}}",
                CATALOG,
                "issue.fields.exclude=fields,attachments,comments,issueLinks,worklog,subtasks,sprints");
        try (Flatten<SourceRecord> flatten = new Flatten.Value<>()) {
            flatten.configure(Map.of("delimiter", "_"));
            Struct flat = (Struct) flatten.apply(new SourceRecord(null, null, "topic", issue.schema(), issue))
                    .value();

            assertThat(flat.get("assignee_avatarUris_size48")).isEqualTo("a");
            assertThat(flat.schema().fields())
                    .extracting(field -> field.schema())
                    .allMatch(schema -> (schema.type() == Schema.Type.ARRAY ? schema.valueSchema() : schema)
                            .type()
                            .isPrimitive());
        }
    }

    @Test
    void htmlReplacesRichTextAndUnrenderedTextIsEscaped() {
        ObjectNode json = issue("description:'*a*',environment:'<b>',customfield_5:'_c_',"
                + "comment:{comments:[{id:'1',body:'*d*'},{id:'2',body:'*e*',renderedBody:'<b>e</b>'}]}");
        json.set(
                "renderedFields",
                TestIssues.json(
                        "{description:'<b>a</b>',customfield_5:'<em>c</em>',comment:{comments:[{id:'1',body:'<b>d</b>',created:'5 minutes ago'}]}}"));
        Families families = TestIssues.everyStream("text.format=html", "custom.fields=5");

        Family family = families.render(json, CATALOG);

        Struct issue = values(family, "issues").get(0);
        assertThat(List.of("description", "environment", "customfield_5_str"))
                .map(issue::get)
                .containsExactly("<b>a</b>", "&lt;b&gt;", "<em>c</em>");
        assertThat(issue.<Struct>getArray("comments"))
                .map(comment -> comment.get("body"))
                .containsExactly("<b>d</b>", "<b>e</b>");
        assertThat(values(family, "comments"))
                .map(comment -> comment.get("body"))
                .containsExactly("<b>d</b>", "<b>e</b>");
        assertThat(families.needs(CATALOG).has(Needs.Extra.RENDERED_FIELDS)).isTrue();
        assertThat(TestIssues.everyStream().needs(CATALOG).has(Needs.Extra.RENDERED_FIELDS))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "語", "😀", "\"\1"})
    void anIssueTooLargeForKafkaSpillsAndOneThatFitsDoesNot(String text) {
        Families families = only("issues");
        String body = text.repeat(text.equals("a") ? 50_000 : 5_000);
        ObjectNode json = issue("worklog:{worklogs:[{id:'1'}]}");
        ArrayNode comments = json.withObject("/fields/comment").putArray("comments");
        Family family = families.render(json, CATALOG);
        Row lastWhole = null;
        while (family.rows().size() == 1) {
            lastWhole = TestIssues.rows(family, "issues").get(0);
            comments.addObject().put("id", comments.size()).put("body", body);
            family = families.render(json, CATALOG);
        }

        assertThat(RoundTrip.json(lastWhole.value()).length).isBetween(900_000, 1_000_000);
        Struct spilled = values(family, "issues").get(0);
        assertThat(List.of("comments", "worklog")).map(spilled::get).containsOnlyNulls();
        assertThat(spilled.getArray("warnings")).containsExactly("comments:spilled", "worklog:spilled");
        assertThat(values(family, "comments")).hasSize(comments.size()).allMatch(row -> body.equals(row.get("body")));
        assertThat(values(family, "worklogs")).hasSize(1);
    }

    @Test
    void anIssueWithNothingToSpillStaysWholeAndOffersAStub() {
        JsonNode json = issue("description:'" + "x".repeat(20_000) + "'");
        Row row = TestIssues.row(json, CATALOG, "max.record.bytes=16KB");

        assertThat(row.value().getString("description")).hasSize(20_000);
        Row stub = row.stub("stored elsewhere");
        assertThat(stub.value()).hasToString("Struct{key=AB-1,id=7,warnings=[stored elsewhere]}");
        assertThat(stub.hash()).isEqualTo(row.hash());
        assertThat(stub.bytes()).isLessThan(16 << 10);
        RoundTrip.assertSurvives(stub);
    }
}
