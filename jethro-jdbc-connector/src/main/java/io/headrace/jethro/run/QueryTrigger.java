package io.headrace.jethro.run;

import io.headrace.ingest.Firing;
import io.headrace.ingest.Parameters;
import io.headrace.ingest.Trigger;
import io.headrace.ingest.TriggerFunction;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.NameFilter;
import io.headrace.jethro.database.Database;
import io.headrace.jethro.database.SettingErrors;
import io.headrace.jethro.sql.SqlText;
import java.time.Clock;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;

/** Asks for a run whenever a query's value changes. No row, or NULL, asks for none. */
public record QueryTrigger(SqlText query, Parameters defaults, Database database, Clock clock)
        implements TriggerFunction {
    static final String PARAMETER = "value";
    private static final int LONGEST_VALUE = 1000;

    @Override
    public Optional<Trigger> check() {
        Parameters parameters = defaults.forFiring(new Firing.Start(clock.instant()));
        var rows = SettingErrors.attribute(
                RunSettings.TRIGGER_QUERY, () -> database.firstRows(query.bind(parameters, database.dialect()), 2));
        if (rows.isEmpty()) {
            return Optional.empty();
        }
        Object value = rows.get(0).get(0);
        if (rows.size() > 1
                || rows.get(0).size() > 1
                || value instanceof byte[]
                || String.valueOf(value).length() > LONGEST_VALUE) {
            throw new InvalidSetting(
                    RunSettings.TRIGGER_QUERY,
                    "It must give one number, time or short text, as SELECT MAX(id) FROM sales does.");
        }
        return Optional.ofNullable(value)
                .map(QueryTrigger::asParameter)
                .map(typed -> new Trigger("value=" + typed, new Parameters(Map.of(PARAMETER, typed)), NameFilter.ALL));
    }

    private static Object asParameter(Object value) {
        if (value instanceof LocalDateTime clock) {
            return clock.toInstant(ZoneOffset.UTC);
        }
        if (value instanceof OffsetDateTime moment) {
            return moment.toInstant();
        }
        boolean typed = value instanceof LocalDate
                || value instanceof Boolean
                || (value instanceof Number number && Double.isFinite(number.doubleValue()));
        return typed ? value : value.toString();
    }
}
