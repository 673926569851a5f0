package io.headrace.jethro;

import io.headrace.ingest.Firing;
import io.headrace.ingest.Parameters;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.Problems;
import io.headrace.jethro.database.ConnectionSettings;
import io.headrace.jethro.database.Database;
import io.headrace.jethro.database.DatabaseException;
import io.headrace.jethro.database.SettingErrors;
import io.headrace.jethro.database.Threads;
import io.headrace.jethro.mirror.MirroredQuery;
import io.headrace.jethro.output.RecordFormat;
import io.headrace.jethro.run.ActionSettings;
import io.headrace.jethro.run.QueryTrigger;
import io.headrace.jethro.run.RunSettings;
import io.headrace.jethro.split.ImportSettings;
import io.headrace.jethro.split.Planner;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Tries the settings against the database. It sends no command, and reads no row of the import. */
final class DatabaseValidation {
    private static final Clock CLOCK = Clock.systemUTC();

    private static final List<String> SQL_KEYS =
            List.of(ImportSettings.QUERY, ImportSettings.BOUNDING_QUERY, ActionSettings.BEFORE, ActionSettings.AFTER);

    private final RunSettings settings;
    private final Database database;

    private DatabaseValidation(RunSettings settings, Database database) {
        this.settings = settings;
        this.database = database;
    }

    static Map<String, String> problems(Map<String, String> candidate) {
        var problems = new Problems();
        problems.check(() -> validate(RunSettings.from(candidate), candidate, problems));
        return problems.byKey();
    }

    private static void validate(RunSettings settings, Map<String, String> candidate, Problems problems) {
        boolean takesParameters =
                SQL_KEYS.stream().map(candidate::get).anyMatch(sql -> sql != null && Parameters.appearIn(sql));
        try (var database =
                new Database(settings.connection().forValidation(), 1, new Metrics(CLOCK), Threads.withoutTask())) {
            new DatabaseValidation(settings, database).check(takesParameters);
        } catch (DatabaseException e) {
            keyAtFault(e, candidate).ifPresent(key -> problems.add(key, String.valueOf(e.getMessage())));
        }
    }

    private static Optional<String> keyAtFault(DatabaseException failure, Map<String, String> candidate) {
        boolean hasHost =
                !Objects.toString(candidate.get(ConnectionSettings.HOST), "").isBlank();
        String address = hasHost ? ConnectionSettings.HOST : ConnectionSettings.URL;
        return switch (failure.kind()) {
            case LOGIN_REFUSED -> Optional.of(refusedKey(failure, address));
            case UNREACHABLE, LOST, REJECTED -> Optional.of(address);
            // A query too slow to try here is no fault in the settings.
            case SNAPSHOT_LOST, UNFINISHED -> Optional.empty();
        };
    }

    /** Only the server's message tells a wrong instance from a wrong account. */
    private static String refusedKey(DatabaseException refusal, String address) {
        boolean account = String.valueOf(refusal.getMessage()).matches("(?is).*(password|authenticat|role |denied).*");
        return account
                ? ConnectionSettings.PASSWORD
                : address.equals(ConnectionSettings.HOST) ? ConnectionSettings.INSTANCE : address;
    }

    private void check(boolean takesParameters) {
        checkFilters();
        database.identifierQuote();
        List<Firing> firings = new ArrayList<>(settings.shared().sampleFirings(CLOCK.instant()));
        if (settings.runsOnce() || !takesParameters) {
            firings.add(new Firing.Start(CLOCK.instant()));
        }
        settings.triggerQuery()
                .flatMap(query -> new QueryTrigger(query, settings.shared().parameters(), database, CLOCK).check())
                .ifPresent(trigger -> firings.add(new Firing.Triggered(trigger, CLOCK.instant())));
        firings.stream()
                .map(settings.shared().parameters()::forFiring)
                .limit(takesParameters ? firings.size() : 1)
                .forEach(this::checkSql);
    }

    private void checkFilters() {
        String name = settings.output().referenceName();
        settings.shared().partitionFilters().forEach((key, filter) -> {
            if (!filter.matches(name)) {
                throw new InvalidSetting(key, "It must match " + name + ", the connector's only partition. Remove it.");
            }
        });
    }

    private void checkSql(Parameters parameters) {
        ActionSettings actions = settings.actions();
        actions.before()
                .forEach(command -> SettingErrors.attribute(
                        ActionSettings.BEFORE, () -> command.bind(parameters, database.dialect())));
        actions.after()
                .forEach(command -> SettingErrors.attribute(
                        ActionSettings.AFTER, () -> command.bind(parameters, database.dialect())));
        settings.importing().ifPresent(importing -> checkImport(importing, parameters));
    }

    private void checkImport(ImportSettings importing, Parameters parameters) {
        String probe = SettingErrors.attribute(
                        ImportSettings.QUERY, () -> importing.query().bind(parameters, database.dialect()))
                .probe();
        if (tablesMayBeAbsent() && isRejected(probe)) {
            return;
        }
        var planner = new Planner(importing, parameters, database);
        RecordFormat.of(settings.output(), planner.query().columns());
        if (settings.mirroring().isPresent()) {
            MirroredQuery.of(planner.query(), importing, settings.output(), database.dialect());
        }
        planner.bounds();
    }

    /** The action may create the tables, and a command in doubt may have dropped them. */
    private boolean tablesMayBeAbsent() {
        return !settings.actions().before().isEmpty()
                || !settings.actions().resolved().isEmpty();
    }

    private boolean isRejected(String probe) {
        try {
            database.columnsOf(probe);
            return false;
        } catch (DatabaseException e) {
            return e.kind() == DatabaseException.Kind.REJECTED;
        }
    }
}
