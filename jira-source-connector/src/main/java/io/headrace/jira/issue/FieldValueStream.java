package io.headrace.jira.issue;

import static io.headrace.jira.table.Column.date;
import static io.headrace.jira.table.Column.float64;
import static io.headrace.jira.table.Column.impersonal;
import static io.headrace.jira.table.Column.int64;
import static io.headrace.jira.table.Column.string;
import static io.headrace.jira.table.Column.timestamp;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.headrace.jira.table.Reading;
import io.headrace.jira.table.Table;
import io.headrace.jira.table.TableStream;
import io.headrace.mirror.row.Fingerprint;
import io.headrace.mirror.row.Row;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.connect.data.Struct;

/** The values of custom fields as rows, so that a table can take them however many fields the site has. */
final class FieldValueStream extends TableStream implements OwnedStream {
    private static final Table TABLE = ChildStream.table(
            "IssueFieldValueRow",
            List.of(
                    impersonal("fieldId", "fieldId", "Such as `customfield_10005`. Joins to `fields.id`.")
                            .key(),
                    int64(
                                    "position",
                                    "position",
                                    "The element's place in its list, from 0. A cascading select has its child at 1.")
                            .key(),
                    string(
                                    "valueId",
                                    "id",
                                    "The id of the option, person, sprint, version, group or project. Null for text and numbers.")
                            .fieldValue(),
                    string("value", "text", "The value as text; a person's full name.")
                            .fieldValue()
                            .uncounted(),
                    float64("numberValue", "number", "The value of a number field."),
                    date("dateValue", "date", "The value of a date field."),
                    timestamp("timestampValue", "timestamp", "The value of a date and time field.")));

    private final Needs needs;

    FieldValueStream(RecordSettings settings) {
        super(
                "issue_field_values",
                "A custom field's value, or one element of its list.",
                TABLE,
                Fingerprint.of(settings.disclosureShape(), settings.textFormat(), settings.namedTextShape()),
                settings.restrictions(true));
        needs = Needs.of(Needs.Extra.CUSTOM_FIELDS).and(RichText.needs(settings));
    }

    @Override
    public Needs needs(FieldCatalog catalog) {
        return needs;
    }

    @Override
    public List<Row> rows(IssueView issue) {
        List<Row> rows = new ArrayList<>();
        for (List<CustomValues.Element> elements : CustomValues.elementsOf(issue)) {
            for (int position = 0; position < elements.size(); position++) {
                rows.add(row(issue, position, elements.get(position)));
            }
        }
        return rows;
    }

    private static Row row(IssueView issue, int position, CustomValues.Element element) {
        CustomValue value = element.value();
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("fieldId", value.field().id())
                .put("position", position)
                .put("id", element.id())
                .put("text", value.text());
        switch (value.field().kind()) {
            case NUMBER, STORY_POINTS, SATISFACTION -> json.put("number", value.text());
            case DATE -> json.put("date", value.text());
            case DATE_TIME -> json.put("timestamp", value.text());
            default -> {}
        }
        Reading reading = issue.newReading();
        Struct struct = TABLE.value(json, reading);
        Row row = TABLE.row(struct.put(IssueFields.WARNINGS.name(), reading.warnings()));
        // A rank or a running clock changes all the time, which is no reason to send its row again.
        return new Row(row.key(), struct, Fingerprint.of(row.hash(), value.counted()), row.bytes());
    }
}
