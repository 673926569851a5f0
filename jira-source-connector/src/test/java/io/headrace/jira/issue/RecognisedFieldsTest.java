package io.headrace.jira.issue;

import static io.headrace.jira.issue.TestIssues.catalog;
import static io.headrace.jira.issue.TestIssues.json;
import static io.headrace.jira.issue.TestIssues.value;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecognisedFieldsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "name:'Story points'",
                "name:' STORY_POINTS '",
                "name:'StoryPoint'",
                "name:'Story Points (team)'",
                "name:'Pontos de historia'",
                "name:'ストーリー ポイント'",
                "name:'Aufwand',untranslatedName:'Story Points'",
                "name:'Aufwand',clauseNames:['cf[1]','Story Points[Number]']"
            })
    void storyPointsAreFoundByAnyOfTheirNames(String names) {
        FieldCatalog catalog = FieldCatalog.of(json("[{id:'customfield_1',schema:{type:'number'}," + names + "}]"));

        assertThat(value("customfield_1:13", catalog).get("storyPoints")).isEqualTo(13.0);
    }

    @Test
    void otherPointsAreNotTheEstimateAndTheLogSaysThatNoneWasFound() {
        FieldCatalog catalog = catalog(
                "1|Actual Story Points|number|float",
                "2|Function points|number|float",
                "3|Etappe|array:json|gh-sprint");

        assertThat(value("customfield_1:1,customfield_2:2", catalog).get("storyPoints"))
                .isNull();
        assertThat(catalog.describeChoice(TestIssues.settings()))
                .contains("story points: none found", "story.points.fields", "sprints: Etappe (customfield_3)");
    }

    @Test
    void pointsInASelectListAreReadOrReported() {
        FieldCatalog catalog = catalog("1|Story Points|option|select");

        assertThat(value("customfield_1:{value:'8'}", catalog).get("storyPoints"))
                .isEqualTo(8.0);
        assertThat(value("customfield_1:{value:'XL'}", catalog).getArray("warnings"))
                .containsExactly("storyPoints:invalid:XL");
    }

    @Test
    void aFieldListedWithoutItsKindIsKnownByName() {
        FieldCatalog catalog =
                FieldCatalog.of(json("[{id:'customfield_1',name:'epic-link'},{id:'customfield_2',name:'Спринт'}]"));

        Struct issue = value("customfield_1:'AB-9',customfield_2:[{id:4,name:'Four'}]", catalog);

        assertThat(issue.get("epicKey")).isEqualTo("AB-9");
        assertThat(issue.<Struct>getArray("sprints"))
                .map(sprint -> sprint.get("id"))
                .containsExactly(4L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            name:'Feature',hierarchyLevel:1        # subtask:true     # true
            name:'Epic',hierarchyLevel:2           # subtask:false    # false
            name:'Epic'                            # subtask:true     # true
            name:'长篇故事'                         # subtask:true     # true
            name:'Theme',iconUrl:'/icons/epic.svg' # subtask:true     # true
            name:'Theme'                           # hierarchyLevel:0 # true
            name:'Theme'                           # subtask:false    # true
            name:'Theme'                           # name:'Epic',subtask:false # false
            name:'Story'                           # subtask:true     # false
            """)
    void aParentIsAnEpicByItsLevelOrElseByItsType(String parentType, String ownType, boolean isEpic) {
        Struct issue = value(
                "issuetype:{%s},parent:{id:'3',key:'AB-3',fields:{issuetype:{%s}}}".formatted(ownType, parentType),
                FieldCatalog.EMPTY);

        assertThat(issue.get("epicKey")).isEqualTo(isEpic ? "AB-3" : null);
        assertThat(issue.get("epicId")).isEqualTo(isEpic ? 3L : null);
    }
}
