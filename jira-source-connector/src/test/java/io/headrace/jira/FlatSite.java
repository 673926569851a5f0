package io.headrace.jira;

import static java.util.stream.Collectors.toMap;

import io.headrace.ingest.IngestionRecord;
import io.headrace.testkit.HistorySource;
import io.headrace.testkit.MirrorHistory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;

/** A changing site as the flat layout shows it. */
record FlatSite(ChangingSite site) implements HistorySource {
    private static final Map<String, String> NESTED_NAMES = Map.ofEntries(
            Map.entry("jira_key", "key"),
            Map.entry("update_date", "updateDate"),
            Map.entry("issue_id", "issueId"),
            Map.entry("goal_millis", "goalMillis"),
            Map.entry("history_id", "historyId"),
            Map.entry("item_index", "itemIndex"),
            Map.entry("time_spent_seconds", "timeSpentSeconds"),
            Map.entry("field_id", "fieldId"),
            Map.entry("sprint_id", "sprintId"),
            Map.entry("start_date", "startDate"),
            Map.entry("end_date", "endDate"));

    @Override
    public Map<String, List<?>> rows() {
        return site.rows().entrySet().stream().collect(toMap(topic -> flat(topic.getKey()), Map.Entry::getValue));
    }

    @Override
    public Optional<?> rowOf(IngestionRecord record) {
        String topic = nested(record.topic());
        Struct flat = (Struct) record.value();
        UnaryOperator<String> name = topic.contains("domain") ? own -> own : own -> NESTED_NAMES.getOrDefault(own, own);
        SchemaBuilder schema = SchemaBuilder.struct();
        flat.schema().fields().forEach(field -> schema.field(name.apply(field.name()), field.schema()));
        Struct renamed = new Struct(schema.build());
        flat.schema().fields().forEach(field -> renamed.put(name.apply(field.name()), flat.get(field)));
        return site.rowOf(IngestionRecord.of(topic, null, renamed, 0));
    }

    @Override
    public NewRow addRow() {
        NewRow row = site.addRow();
        return new NewRow(flat(row.topic()), row.rename(), row.remove(), row.putBack());
    }

    @Override
    public void change() {
        site.change();
    }

    @Override
    public void disturb(MirrorHistory history) {
        site.disturb(history);
    }

    @Override
    public void calm() {
        site.calm();
    }

    @Override
    public boolean isOutage(RuntimeException failure) {
        return site.isOutage(failure);
    }

    @Override
    public boolean repeatsAfterRestart(String topic) {
        return site.repeatsAfterRestart(nested(topic));
    }

    @Override
    public boolean repeatsBesideChange(String topic) {
        return site.repeatsBesideChange(nested(topic));
    }

    private static String flat(String topic) {
        return topic.replace('.', '_');
    }

    private static String nested(String topic) {
        return topic.replace("jira_", "jira.").replace("domain_", "domain.");
    }
}
