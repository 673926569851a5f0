package io.headrace.jira.issue;

import static io.headrace.jira.issue.TestIssues.issue;
import static io.headrace.jira.issue.TestIssues.values;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntSupplier;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RestrictedContentTest {
    private static final String WITHHOLD = "restricted.content=withhold";

    private final ObjectNode issue = issue("""
            comment:{comments:[{id:'1',body:'open !open.png!',jsdPublic:true},
              {id:'2',body:'secret! !secret.png|thumbnail!',visibility:{type:'role',value:'Developers'}},
              {id:'3',body:'secret [^secret.txt]',jsdPublic:false},
              {id:'4',body:'secret',properties:[{key:'sd.public.comment',value:{internal:true}}]}]},
            worklog:{worklogs:[{id:'1'},{id:'2',comment:'secret',visibility:{type:'group',value:'staff'}}]},
            attachment:[{id:'1',filename:'open.png'},{id:'2',filename:'secret.png'},{id:'3',filename:'secret.txt'}],
            parent:{id:'2',key:'AB-2',fields:{summary:'secret',issuetype:{hierarchyLevel:1}}},
            subtasks:[{id:'3',key:'AB-3',fields:{summary:'secret',status:{name:'secret'}}}],
            customfield_1:{body:'secret',visibility:{type:'role',value:'Developers'}}""").set("changelog", TestIssues.json("""
                    {histories:[{id:'1',items:[{field:'Comment',from:'secret'},{field:'WorklogTimeSpent',from:'secret'},
                      {field:'Attachment',toString:'secret.png'},{field:'Attachment',toString:'open.png'}]}]}"""));

    @Test
    void restrictedContentIsMarkedByDefault() {
        issue.withObjectProperty("fields").putObject("security").put("name", "Staff");
        Family family = TestIssues.everyStream().render(issue, FieldCatalog.EMPTY);

        assertThat(values(family, "issues").get(0).get("securityLevel")).isEqualTo("Staff");
        assertThat(values(family, "comments"))
                .map(row -> row.get("visibility"))
                .containsExactly(null, "role:Developers", null, null);
        assertThat(values(family, "comments"))
                .map(row -> row.get("isPublic"))
                .containsExactly(true, null, false, false);
        assertThat(values(family, "worklogs")).map(row -> row.get("visibility")).containsExactly(null, "group:staff");
    }

    @Test
    void withheldContentLeavesNoTraceInAnyStream() {
        JsonNode before = issue.deepCopy();

        Family family = TestIssues.everyStream(WITHHOLD).render(issue, FieldCatalog.EMPTY);

        assertThat(PersonalDataTest.output(family)).doesNotContain("secret");
        assertThat(List.of("comments", "worklogs", "attachments", "issue_changelogs", "issue_subtasks"))
                .allMatch(stream -> values(family, stream).size() == 1);
        Struct value = values(family, "issues").get(0);
        assertThat(value.get("epicKey")).isEqualTo("AB-2");
        assertThat(issue).isEqualTo(before);
    }

    @Test
    void anIssueWithASecurityLevelHasNoRows() {
        issue.withObjectProperty("fields").putObject("security").put("id", "1");
        Families families = TestIssues.everyStream(WITHHOLD, "issue.fields.exclude=securityLevel");

        assertThat(families.render(issue, FieldCatalog.EMPTY).rows())
                .hasSameSizeAs(families.streams())
                .allSatisfy((stream, rows) -> assertThat(rows).isEmpty());
        assertThat(TestIssues.only("votes", WITHHOLD).needs(FieldCatalog.EMPTY).requestFields())
                .contains("security");
    }

    @Test
    void aServiceDeskCommentIsWithheldUntilItIsKnownToBePublic() {
        String fields = "project:{projectTypeKey:'service_desk'},comment:{comments:[{id:'1'%s}]}";
        JsonNode unknown = issue(fields.formatted(""));
        JsonNode known = issue(fields.formatted(",properties:[]"));
        Families families = TestIssues.only("comments", WITHHOLD);

        assertThat(families.needs(FieldCatalog.EMPTY).has(Needs.Extra.COMMENT_PROPERTIES))
                .isTrue();
        assertThat(List.of(unknown, known))
                .map(Families::lacksCommentProperties)
                .containsExactly(true, false);
        assertThat(values(families.render(unknown, FieldCatalog.EMPTY), "comments"))
                .isEmpty();
        assertThat(values(families.render(known, FieldCatalog.EMPTY), "comments"))
                .hasSize(1);
    }

    @Test
    void htmlDoesNotGiveAwayTheSummaryOfALinkedIssue() {
        String html = "<a href=\"/browse/AB-2\"%s class=\"issue-link\">AB-2</a> <a title=\"$5\" href=\"/x\">x</a>";
        String rendered = html.formatted(" title=\"secret\"");
        ObjectNode linking =
                issue("description:'AB-2',comment:{comments:[{id:'1',body:'AB-2',renderedBody:'" + rendered + "'}]}");
        linking.putObject("renderedFields").put("description", rendered);

        Family family = TestIssues.everyStream(WITHHOLD, "text.format=html").render(linking, FieldCatalog.EMPTY);

        assertThat(values(family, "issues").get(0).get("description")).isEqualTo(html.formatted(""));
        assertThat(values(family, "comments").get(0).get("body")).isEqualTo(html.formatted(""));
    }

    @Test
    void aFamilyTellsWhenWhatIsWithheldChanges() {
        Families families = TestIssues.everyStream(WITHHOLD);
        Set<Integer> hashes = new HashSet<>(Set.of(0));
        IntSupplier withheld = () -> families.render(issue, FieldCatalog.EMPTY).withheld();

        assertThat(hashes.add(withheld.getAsInt())).isTrue();
        ((ObjectNode) issue.at("/fields/comment/comments/0")).put("body", "edited");
        assertThat(hashes.add(withheld.getAsInt())).isFalse();
        ((ObjectNode) issue.at("/fields/worklog/worklogs/1")).remove("visibility");
        assertThat(hashes.add(withheld.getAsInt())).isTrue();
        issue.withObjectProperty("fields").putObject("security").put("id", "1");
        assertThat(hashes.add(withheld.getAsInt())).isTrue();

        assertThat(TestIssues.everyStream().render(issue, FieldCatalog.EMPTY).withheld())
                .isZero();
        Family open = families.render(MarkedIssue.ISSUE, MarkedIssue.CATALOG);
        assertThat(open.withheld()).isZero();
        assertThat(open.projectKey()).isEqualTo("AB");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
    read me!.pdf # [^read me!.pdf]
    a.pdf # [the contract|^a.pdf]
    a [final].pdf # [^a [final].pdf]
    a [final].pdf # [^a %5Bfinal%5D.pdf]
    shot|1.png # !shot|1.png|thumbnail!
    notes # [^notes]
    R&D.pdf # <a title="R&amp;D.pdf">here</a>
    a.pdf # https://jira.example.com/secure/attachment/2/
    a.pdf # <img src="/rest/api/3/attachment/content/2">
    a.pdf # See A.pdf.
    """)
    void aFileIsWithheldHoweverARestrictedCommentRefersToIt(String name, String body) {
        ObjectNode referring = issue(
                "comment:{comments:[{id:'1',jsdPublic:false}]},attachment:[{id:'22',filename:'data.pdf'},{id:'2'}]");
        ((ObjectNode) referring.at("/fields/comment/comments/0")).put("body", body);
        ((ObjectNode) referring.at("/fields/attachment/1")).put("filename", name);
        referring
                .putObject("changelog")
                .putArray("histories")
                .addObject()
                .putArray("items")
                .addObject()
                .put("field", "Attachment")
                .put("to", "2")
                .put("toString", name);

        Family family = TestIssues.everyStream(WITHHOLD).render(referring, FieldCatalog.EMPTY);

        assertThat(values(family, "attachments")).map(row -> row.get("id")).containsExactly(22L);
        assertThat(values(family, "issue_changelogs")).isEmpty();
    }
}
