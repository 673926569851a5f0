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
    private static final Map<String, String> NESTED_NAMES = Map.of(
            "jira_key", "key",
            "update_date", "updateDate",
            "issue_id", "issueId",
            "goal_millis", "goalMillis",
            "history_id", "historyId",
            "item_index", "itemIndex",
            "time_spent_seconds", "timeSpentSeconds");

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

    private static String flat(String topic) {
        return topic.replace('.', '_');
    }

    private static String nested(String topic) {
        return topic.replace("jira_", "jira.").replace("domain_", "domain.");
    }
}
