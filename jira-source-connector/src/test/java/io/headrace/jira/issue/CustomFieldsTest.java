package io.headrace.jira.issue;

import static io.headrace.jira.issue.TestIssues.catalog;
import static io.headrace.jira.issue.TestIssues.issue;
import static io.headrace.jira.issue.TestIssues.value;
import static org.apache.avro.SchemaCompatibility.SchemaCompatibilityType.COMPATIBLE;
import static org.apache.avro.SchemaCompatibility.checkReaderWriterCompatibility;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.headrace.jira.table.RoundTrip;
import io.headrace.mirror.row.Row;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CustomFieldsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            string|textfield                  # '007'                                # 007                      # str
            number|float                      # 3.0                                  # 3                        # num
            number|float                      # 1.0E21                               # 1000000000000000000000   # num
            number|float                      # 0.00001250                           # 0.0000125                # num
            date|datepicker                   # '2026-03-01'                         # 2026-03-01               # date
            datetime|datetime                 # '2026-03-01T10:30:00.000+0100'       # 2026-03-01T09:30:00.000Z # ts
            option|select                     # {id:'1',value:'A'}                   # A                        # str
            group|grouppicker                 # {name:'admins'}                      # admins                   # str
            version|version                   # {id:'1',name:'1.0'}                  # 1.0                      # str
            team|atlassian-team               # {id:'u',name:'Blue',title:'Blue'}    # Blue                     # str
            project|project                   # {id:'1',key:'AB',name:'Ab'}          # AB                       # str
            option-with-child|cascadingselect # {value:'Z',child:{value:'A'}}        # ["Z","A"]                # list
            option-with-child|cascadingselect # {value:'Z'}                          # ["Z"]                    # list
            array:option|multiselect          # [{value:'b'},{value:'a'}]            # ["a","b"]                # list
            array:string|labels               # ['b','a']                            # ["a","b"]                # list
            user|userpicker                   # {accountId:'a1',displayName:'User 1'} # a1                      # NAMES
            array:user|multiuserpicker        # [{name:'u2',key:'K1'},{name:'u1'}]   # ["u1","u2"]              # DISPLAYNAMES
            any|jpo-custom-field-parent       # {data:{key:'AB-2'}}                  # AB-2                     # str
            any|app                           # {b:[{self:'x',z:1}],a:true}          # {"a":true,"b":[{"z":1}]} # str
            """)
    void rendersEachKind(String type, String json, String expected, String suffix) {
        Row row = TestIssues.row(issue("customfield_1:" + json), catalog("1|Name|" + type), "custom.fields=*");

        assertThat(row.value().<Struct>getArray("fields"))
                .singleElement()
                .extracting(field -> field.get("value"))
                .isEqualTo(expected);
        assertThat(row.value().get("customfield_1_" + suffix)).isNotNull();
        assertThat(row.value().getArray("warnings")).isEmpty();
        RoundTrip.assertSurvives(row);
    }

    @Test
    void emptyValuesAndTheLicenceNoticeGiveNoEntry() {
        String fields = "customfield_1:null,customfield_2:'',customfield_3:[],customfield_4:'{}',"
                + "customfield_5:{hasEpicLinkFieldDependency:false,nonEditableReason:{reason:'PLUGIN_LICENSE_ERROR'}}";
        assertThat(value(fields, FieldCatalog.EMPTY).getArray("fields")).isEmpty();
    }

    @Test
    void typedColumnsFollowTheFixedFieldsInIdOrder() {
        FieldCatalog catalog = catalog(
                "3|Approvers|array:user|multiuserpicker",
                "1|Cost|number|float",
                "2|Day|date|datepicker",
                "4|Other|string|url");
        Struct issue = value(
                "customfield_1:2.50,customfield_2:'2026-03-01',customfield_3:[{accountId:'b',displayName:'User 1'},{accountId:'a',displayName:'User 2'}]",
                catalog,
                "custom.fields=customfield_3:approvers,customfield_2,customfield_1:cost");

        assertThat(issue.schema().fields().stream().map(field -> field.name()))
                .endsWith(
                        "satisfaction", "cost_num", "customfield_2_date", "approvers_NAMES", "approvers_DISPLAYNAMES");
        assertThat(issue.get("cost_num")).isEqualTo(2.5);
        assertThat(issue.get("customfield_2_date")).isEqualTo(TestIssues.time("2026-03-01T00:00Z"));
        assertThat(issue.getArray("approvers_NAMES")).containsExactly("a", "b");
        assertThat(issue.getArray("approvers_DISPLAYNAMES")).containsExactly("User 2", "User 1");
        assertThat(issue.<Struct>getArray("fields").get(2).get("type")).isEqualTo("array<user>");
    }

    @Test
    void aValueThatDoesNotFitItsColumnStaysInFields() {
        Struct issue = value(
                "customfield_1:'many',customfield_2:'51502-06-08T14:46:42',customfield_3:'one'",
                catalog("1|N|number|float", "2|T|datetime|datetime", "3|L|array:string|labels"),
                "custom.fields=*");

        assertThat(Stream.of("1_num", "2_ts", "3_list").map(name -> issue.get("customfield_" + name)))
                .containsOnlyNulls();
        assertThat(issue.<Struct>getArray("fields"))
                .extracting(field -> field.get("value"))
                .containsExactly("many", "51502-06-08T14:46:42", "one");
        assertThat(issue.getArray("warnings"))
                .contains(
                        "customfield_1_num:invalid:many",
                        "customfield_2_ts:invalid:51502-06-08T14:46:42",
                        "customfield_3_list:invalid:one");
    }

    @Test
    void fieldsAddedRenamedAndRetypedKeepSchemasCompatibleAndSendNothing() {
        Families families = TestIssues.only("issues", "custom.fields=*");
        JsonNode issue = issue("customfield_1:'5'");
        List<Row> rows = Stream.of(
                        FieldCatalog.EMPTY,
                        catalog("1|Size|string|textfield"),
                        catalog("1|Status|string|textfield", "2|Status|array:user|multiuserpicker"),
                        catalog("1|Size|number|float", "2|Status|date|datepicker"))
                .map(catalog -> TestIssues.rows(families.render(issue, catalog), "issues")
                        .get(0))
                .toList();

        assertThat(rows.get(2).value().get("customfield_1_str")).isEqualTo("5");
        assertThat(rows.get(3).value().get("customfield_1_num")).isEqualTo(5.0);
        assertThat(rows).extracting(Row::hash).containsOnly(rows.get(0).hash());
        List<Schema> schemas = rows.stream()
                .map(row -> RoundTrip.avroSchema(row.value().schema()))
                .toList();
        for (Schema reader : schemas) {
            assertThat(schemas)
                    .allMatch(writer ->
                            checkReaderWriterCompatibility(reader, writer).getType() == COMPATIBLE);
        }
    }

    @Test
    void aFieldAddedWhileRunningIsRequestedAndNoticed() {
        FieldCatalog catalog = catalog("1|Old|string|textfield");

        assertThat(TestIssues.only("issues").needs(catalog).requestFields()).startsWith("*all");
        assertThat(catalog.unknownFields(issue("customfield_1:'a',customfield_2:'b',customfield_3:null,other:1")))
                .containsExactly("customfield_2");
    }

    @Test
    void storyPointsComeFromTheFieldThatTheProjectUses() {
        FieldCatalog catalog = catalog(
                "1|Story point estimate|number|jsw-story-points",
                "2|Story Points|number|float",
                "3|Size|number|float",
                "4|Story Points|string|textfield");
        String values = "customfield_1:1,customfield_2:2,customfield_3:3,customfield_4:'4'";

        assertThat(value(values, catalog).get("storyPoints")).isEqualTo(2.0);
        assertThat(value(values + ",project:{simplified:true}", catalog).get("storyPoints"))
                .isEqualTo(1.0);
        assertThat(value("customfield_1:1,customfield_4:'4'", catalog).get("storyPoints"))
                .isEqualTo(1.0);
        assertThat(value(values, catalog, "story.points.fields=9,3,1").get("storyPoints"))
                .isEqualTo(3.0);
        assertThat(value("", catalog).get("storyPoints")).isNull();
    }

    @Test
    void theEpicIsAParentOfLevelOneOrElseTheEpicLink() {
        FieldCatalog catalog = catalog("1|Epic Link|any|gh-epic-link");
        String fields = "customfield_1:'AB-9',parent:{key:'AB-2',fields:{issuetype:{hierarchyLevel:%d}}}";

        assertThat(value(fields.formatted(1), catalog).get("epicKey")).isEqualTo("AB-2");
        assertThat(value(fields.formatted(0), catalog).get("epicKey")).isEqualTo("AB-9");
    }
}
