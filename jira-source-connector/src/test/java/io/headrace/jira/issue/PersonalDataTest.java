package io.headrace.jira.issue;

import static io.headrace.jira.issue.Issues.values;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.privacy.Privacy;
import io.headrace.jira.table.RoundTrip;
import java.util.List;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PersonalDataTest {
    static final String KEY = "personal.data.key=0123456789abcdef";
    static final FieldCatalog CATALOG = Issues.catalog(
            "1|Owner|user|userpicker",
            "2|Approvers|array:user|multiuserpicker",
            "3|Notes|string|textarea",
            "4|Last comment|any|app",
            "5|Sprint|array:json|gh-sprint",
            "6|Participants|array:string|participants",
            "7|Cost|number|float",
            "8|Seen|datetime|datetime");

    /** Every person is marked with "marked", and all free text with "prose". */
    static final JsonNode ISSUE = Issues.json(
            """
            {id:'7',key:'AB-1',transitions:[{id:'1',name:'Close',to:{id:'5'}}],
             renderedFields:{description:'prose <a href="/secure/ViewProfile.jspa?name=marked-1" class="user-hover" rel="marked-1">User marked</a>',
               customfield_3:'prose <a href="mailto:marked@example.com">marked@example.com</a>'},
             fields:{summary:TEXT,description:TEXT,environment:DOCUMENT,reporter:CLOUD,assignee:SERVER,creator:CLOUD,
               created:'2026-01-01T00:00:00.000Z',duedate:'marked',status:{id:'1',name:'Open'},labels:['a'],
               versions:[{id:'1'}],fixVersions:[{id:'1'}],components:[{id:'1'}],
               parent:{id:'2',key:'AB-2',fields:{summary:TEXT}},subtasks:[{id:'3',key:'AB-3',fields:{summary:TEXT}}],
               issuelinks:[{id:'1',type:{name:'Blocks'},outwardIssue:{id:'4',key:'AB-4',fields:{summary:TEXT}}}],
               attachment:[{id:'1',author:SERVER,filename:'prose marked@example.com.eml',content:'/1/prose+marked%40example.com.eml'}],
               comment:{comments:[{id:'1',author:CLOUD,updateAuthor:SERVER,body:TEXT}]},
               worklog:{worklogs:[{id:'1',author:SERVER,updateAuthor:CLOUD,comment:TEXT}]},
               votes:{votes:1,voters:[CLOUD]},watches:{watchCount:1,watchers:[SERVER]},
               customfield_1:SERVER,customfield_2:[CLOUD,SERVER],customfield_3:TEXT,
               customfield_4:{author:CLOUD,body:DOCUMENT,text:TEXT,more:[SERVER]},customfield_5:[{id:1,name:'S',goal:TEXT}],
               customfield_6:['marked-1(marked-1)'],customfield_7:3,customfield_8:'marked@example.com',customfield_99:[SERVER]},
             changelog:{histories:[{id:'1',created:1767229200000,author:SERVER,items:[
               {field:'assignee',fieldtype:'jira',from:'marked:id',fromString:'User marked',to:'KEY-marked',toString:'User marked'},
               {field:'Approvers',fieldtype:'custom',to:'[marked:id, KEY-marked]',toString:'[User marked, User marked]'},
               {field:'Old name',fieldtype:'custom',fieldId:'customfield_1',toString:'marked-1'},
               {field:'Deleted picker',fieldtype:'custom',to:'marked:id',toString:'User marked'},
               {field:'archivedby',fieldtype:'jira',to:'marked:id',toString:'User marked'},
               {field:'Comment',fieldtype:'jira',from:TEXT},{field:'Notes',fieldtype:'custom',toString:TEXT},
               {field:'status',fieldtype:'jira',from:'1',fromString:'Open',to:'5',toString:'Done'}]}]}}""".replace(
                            "TEXT",
                            "'prose [~accountid:marked:id] [~marked-1] Marked@example.com https://x.example.com/jira/people/marked:id'")
                    .replace(
                            "DOCUMENT",
                            "{type:'doc',content:[{type:'text',text:'prose'},{type:'mention',attrs:{id:'marked:id',text:'@User marked'}}]}")
                    .replace(
                            "CLOUD",
                            "{accountId:'marked:id',displayName:'User marked',timeZone:'marked',active:true,avatarUrls:{'48x48':'/marked'}}")
                    .replace(
                            "SERVER",
                            "{name:'marked-1',key:'KEY-marked',displayName:'User marked',emailAddress:'marked@example.com',self:'/marked'}"));

    /** Every key, value and warning as text. */
    static String output(Family family) {
        return family.warnings()
                + family.rows().entrySet().stream()
                        .flatMap(stream -> stream.getValue().stream()
                                .map(row -> stream.getKey().key(family.id(), row.key()) + " " + row.value()))
                        .collect(joining("\n"));
    }

    private static Family render(String... settings) {
        return Issues.everyStream(settings).render(ISSUE, CATALOG);
    }

    @ParameterizedTest
    @ValueSource(strings = {"text.format=wiki", "text.format=html"})
    void noMarkedPersonIsInAnyStream(String format) {
        Family kept = render(format, "custom.fields=*");
        assertThat(kept.rows().values()).noneMatch(List::isEmpty);
        assertThat(output(kept)).contains("marked", "prose");

        assertThat(output(render(format, "custom.fields=*", "personal.data=pseudonymize", KEY)))
                .contains("prose")
                .doesNotContainIgnoringCase("marked");
        assertThat(output(render(format, "custom.fields=*", "personal.data=drop")))
                .doesNotContainIgnoringCase("marked", "prose");
    }

    @Test
    void aPersonHasOnePseudonymEverywhere() {
        Family family = render("personal.data=pseudonymize", KEY);
        Struct issue = values(family, "issues").get(0);
        String cloud = issue.getStruct("reporter").getString("accountId");
        String server = issue.getStruct("assignee").getString("accountId");
        List<Struct> history = values(family, "issue_changelogs");

        // The first half of: printf marked:id | openssl dgst -sha256 -hmac 0123456789abcdef
        assertThat(cloud).isEqualTo("1da3bc14a053d2a0bbf72d031871b728");
        assertThat(issue.get("assignee"))
                .hasToString("Struct{name=%1$s,displayName=%1$s,accountId=%1$s}".formatted(server));
        assertThat(issue.getString("summary")).startsWith("prose [~" + cloud + "] ");
        assertThat(values(family, "votes").get(0).get("accountId")).isEqualTo(cloud);
        assertThat(values(family, "worklogs").get(0).get("author")).isEqualTo(server);
        assertThat(List.of("from", "fromString", "to", "toString"))
                .map(history.get(0)::get)
                .containsExactly(cloud, cloud, server, server);
        assertThat(history.get(1).get("to")).isEqualTo("[" + cloud + ", " + server + "]");
        assertThat(history.get(7).get("toString")).isEqualTo("Done");
    }

    @Test
    void dropKeepsWhatIsImpersonalAndTextThatIsAskedForByName() {
        Family family = render("personal.data=drop", "custom.fields=3:notes");
        Struct issue = values(family, "issues").get(0);

        assertThat(List.of("summary", "description", "reporter"))
                .map(issue::get)
                .containsOnlyNulls();
        assertThat(issue.<Struct>getArray("fields"))
                .map(field -> field.get("name"))
                .containsExactly("Notes", "Sprint", "Cost");
        assertThat(issue.getString("notes_str")).startsWith("prose");
        assertThat(issue.get("votes")).isEqualTo(1);
        assertThat(values(family, "votes")).isEmpty();
        assertThat(output(family)).doesNotContainIgnoringCase("marked", "key:missing");
    }

    @Test
    void theSchemaIsTheSameInEveryModeAndANewKeyIsANewShape() {
        Struct dropped = values(render("personal.data=drop", "custom.fields=*"), "issues")
                .get(0);

        assertThat(dropped.schema())
                .isEqualTo(values(render("custom.fields=*"), "issues").get(0).schema());
        RoundTrip.assertSurvives(dropped);
        assertThat(Privacy.pseudonymize("one key").shape())
                .isNotEqualTo(Privacy.pseudonymize("another").shape());
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "a@", "[~", "<a ", "a.", "a@b@"})
    void longTextThatNearlyNamesSomeoneIsLeftAlone(String piece) {
        String text = "= " + piece.repeat(20_000);
        assertThat(Privacy.pseudonymize("key").text(text)).isEqualTo(text);
    }
}
