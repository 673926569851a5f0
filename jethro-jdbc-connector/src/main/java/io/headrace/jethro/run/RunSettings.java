package io.headrace.jethro.run;

import io.headrace.ingest.Trigger;
import io.headrace.ingest.connect.JobSettings;
import io.headrace.ingest.payload.PayloadSettings;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.SettingGroup;
import io.headrace.ingest.settings.Syntax;
import io.headrace.jethro.database.ConnectionSettings;
import io.headrace.jethro.database.DatabaseLocation;
import io.headrace.jethro.database.ResultColumn;
import io.headrace.jethro.lineage.LineageSettings;
import io.headrace.jethro.mirror.MirrorSettings;
import io.headrace.jethro.output.OutputSettings;
import io.headrace.jethro.split.ImportSettings;
import io.headrace.jethro.split.RowSource;
import io.headrace.jethro.split.StableId;
import io.headrace.jethro.sql.SqlText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;

/** All of a connector's settings. */
public record RunSettings(
        String connector,
        JobSettings shared,
        ConnectionSettings connection,
        Optional<ImportSettings> importing,
        OutputSettings output,
        ActionSettings actions,
        LineageSettings lineage,
        Optional<SqlText> triggerQuery,
        Optional<MirrorSettings> mirroring) {
    static final String TRIGGER_QUERY = "trigger.query";

    /** Small rows that wait in a long queue keep the garbage collector busy, and a worker may have many tasks. */
    private static final String SHORT_QUEUE = "1MB";

    public static ConfigDef definition() {
        var definition = new ConfigDef();
        ConnectionSettings.define(definition);
        ImportSettings.define(definition);
        OutputSettings.define(definition);
        MirrorSettings.define(definition);
        ActionSettings.define(definition);
        LineageSettings.define(definition);
        JobSettings.define(definition, SHORT_QUEUE);
        SettingGroup.rank(
                definition,
                ConfigDef.Importance.HIGH,
                List.of(
                        ConnectionSettings.HOST,
                        ConnectionSettings.INSTANCE,
                        ConnectionSettings.USERNAME,
                        ConnectionSettings.PASSWORD,
                        ConnectionSettings.DRIVER_PATH,
                        ImportSettings.QUERY));
        return SettingGroup.in(definition, "Schedules and triggers")
                .optional(
                        TRIGGER_QUERY,
                        SqlText.ONE,
                        "Trigger query",
                        "A query for one value, asked every `trigger.interval`. A run starts whenever the value changes, and has it as `${value}`."
                                + " With `incremental.column`, finding a late row also starts a run, with its actions and"
                                + " the last run's parameters; so it does with `trigger.function`.")
                .definition();
    }

    /** The settings with those defaults that differ from the runner's own. */
    public static Map<String, String> withDefaults(Map<String, String> given) {
        Map<String, String> settings = new HashMap<>(given);
        settings.putIfAbsent(JobSettings.QUEUE_BYTES, SHORT_QUEUE);
        return settings;
    }

    public static RunSettings from(Map<String, String> given) {
        var config = new AbstractConfig(definition(), given, false);
        JobSettings shared = JobSettings.from(given);
        ConnectionSettings connection = ConnectionSettings.from(config);
        OutputSettings output = OutputSettings.from(config, shared::topic);
        Optional<SqlText> triggerQuery = SqlText.ONE.find(config, TRIGGER_QUERY);
        var source = new RowSource(
                StableId.of(DatabaseLocation.of(connection)),
                triggerQuery.isPresent() ? Set.of(QueryTrigger.PARAMETER) : Set.of());
        Optional<ImportSettings> importing =
                ImportSettings.from(config, connection.url().database() + " to " + output.topic(), source);
        var settings = new RunSettings(
                given.getOrDefault("name", ""),
                shared,
                connection,
                importing,
                output,
                ActionSettings.from(config),
                LineageSettings.from(config),
                triggerQuery,
                MirrorSettings.from(config, importing, output));
        if (settings.importing().isEmpty() && settings.actions().before().isEmpty()) {
            throw new InvalidSetting(
                    ImportSettings.QUERY,
                    "It is required, unless the connector only runs an " + ActionSettings.BEFORE + ".");
        }
        if (settings.importing().flatMap(ImportSettings::incrementalColumn).isPresent()
                && settings.actions().recount()
                && !settings.actions().afterSuccess().isEmpty()) {
            throw new InvalidSetting(
                    ImportSettings.INCREMENTAL_COLUMN,
                    "An incremental run leaves late rows to the next run, so no recount can show that "
                            + ActionSettings.AFTER
                            + " is safe. A table that is emptied after each run needs no such column. If the command destroys nothing, set "
                            + ActionSettings.RECOUNT + " to false.");
        }
        if (settings.mirroring().isPresent()
                && settings.actions().recount()
                && !settings.actions().afterSuccess().isEmpty()) {
            throw new InvalidSetting(
                    ActionSettings.AFTER,
                    "A mirror would send tombstones for the rows that it destroys. If it destroys nothing, set "
                            + ActionSettings.RECOUNT + " to false.");
        }
        if (settings.output().chunkRows() > 0
                && Syntax.TEXT.find(config, PayloadSettings.STORE).isEmpty()) {
            throw new InvalidSetting(PayloadSettings.STORE, "It is required with " + OutputSettings.CHUNK_ROWS + ".");
        }
        return settings;
    }

    List<String> splitNames() {
        return importing.map(ImportSettings::splitNames).orElse(List.of());
    }

    /** Whether the connector has no schedule or trigger, and so runs once after it is created. */
    public boolean runsOnce() {
        return shared.schedules().isEmpty()
                && shared.trigger().isEmpty()
                && shared.triggerFunction().isEmpty()
                && triggerQuery.isEmpty();
    }

    /**
     * Whether a restart repeats no row. A mirror never does. An import needs a unique split column: among equal values, a split can resume only
     * at the first. An old range that a late row makes an incremental run send again is no effect of a restart.
     */
    public boolean resumesExactly() {
        return mirroring.isPresent()
                || (splitsByKey()
                        && importing.filter(ImportSettings::growsBySplitColumn).isPresent());
    }

    boolean splitsByKey() {
        return importing
                .flatMap(ImportSettings::splitBy)
                .map(column -> ResultColumn.unquoted(ResultColumn.unqualified(column)))
                .filter(column -> output.keyColumns().size() == 1
                        && ResultColumn.unquoted(output.keyColumns().get(0)).equalsIgnoreCase(column))
                .isPresent();
    }

    String triggerId() {
        return shared.trigger().map(Trigger::id).orElse("");
    }
}
