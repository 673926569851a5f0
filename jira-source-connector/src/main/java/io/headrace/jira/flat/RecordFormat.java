package io.headrace.jira.flat;

import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Syntax;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;

/**
 * How rows become records.
 *
 * @param flat whether keys and values hold only scalars, under names that suit a database
 * @param deletionRows whether a deletion is a row with {@code deleted} set, and not a tombstone
 */
public record RecordFormat(boolean flat, boolean deletionRows) {
    private static final String LAYOUT = "record.layout";
    private static final String DELETE_RECORD = "delete.record";
    private static final Syntax<Layout> LAYOUTS = Syntax.choice(Layout.class);
    private static final Syntax<DeleteRecord> DELETE_RECORDS = Syntax.choice(DeleteRecord.class);

    private enum Layout {
        NESTED,
        FLAT
    }

    private enum DeleteRecord {
        TOMBSTONE,
        ROW
    }

    public static ConfigDef define(ConfigDef definition) {
        return SettingGroup.in(definition, "Streams")
                .defaulted(
                        LAYOUT,
                        LAYOUTS,
                        "nested",
                        "Record layout",
                        "`flat` makes each stream a table for a database: scalar columns in snake_case, on the"
                                + " topic `<prefix>_<stream>` in snake_case too. The status topic keeps its name. A change"
                                + " sends everything to the new topics. First stop the connector and delete the old ones, or"
                                + " change `topic.prefix` too: Kafka cannot hold both `jira.issues` and `jira_issues`.")
                .defaulted(
                        DELETE_RECORD,
                        DELETE_RECORDS,
                        "tombstone",
                        "Record of a deletion",
                        "`row` is for sinks that only append: a deletion is a record with its key columns filled,"
                                + " and every record gains `deleted` and `readAt`. A change sends every stream again.")
                .definition();
    }

    public static RecordFormat from(AbstractConfig config) {
        return new RecordFormat(
                LAYOUTS.get(config, LAYOUT) == Layout.FLAT,
                DELETE_RECORDS.get(config, DELETE_RECORD) == DeleteRecord.ROW);
    }

    /** Whether rows are sent just as they are declared. */
    public boolean isDefault() {
        return !flat && !deletionRows;
    }

    /** A stable hash, which is 0 for the default. */
    public int shape() {
        return (flat ? 1 : 0) + (deletionRows ? 2 : 0);
    }
}
