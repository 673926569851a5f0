package io.headrace.jethro.run;

import io.headrace.ingest.StatusEvent;
import io.headrace.jethro.database.Database;
import io.headrace.jethro.database.DatabaseException;
import io.headrace.jethro.database.SettingErrors;
import io.headrace.jethro.sql.SqlText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.connect.errors.ConnectException;

/**
 * Sends a step's commands at most once. Their id is stored before they are sent, and cleared afterwards. So a stored id
 * at a restart means that they may have run, and the task fails until the operator sets {@code action.resolved}.
 */
final class CommandRunner {
    /**
     * Whether a command ran, by its id, until that is in the offsets. It is static so that a task restarted on the same
     * worker can look up what its predecessor had no time to store.
     */
    private static final Map<String, Boolean> UNSTORED_OUTCOMES = new ConcurrentHashMap<>();

    /** A command may or may not have run. */
    static final class InDoubt extends ConnectException {
        private static final long serialVersionUID = 1;

        InDoubt(String key, String id, String cause) {
            super(key + " may or may not have run: " + cause
                    + " It is never sent twice, so look in the database, then set " + ActionSettings.RESOLVED
                    + " to ran:" + id + " or to not-run:" + id + ".");
        }
    }

    private final ActionSettings settings;
    private final Database database;
    private final RunStore runs;

    CommandRunner(ActionSettings settings, Database database, RunStore runs) {
        this.settings = settings;
        this.database = database;
        this.runs = runs;
    }

    /**
     * Runs the commands unless they have run, and moves the run on.
     *
     * @param lastCheck runs just before they are sent, and refuses them by throwing
     */
    void perform(String key, List<SqlText> commands, Runnable lastCheck, Run.Step next) throws InterruptedException {
        String earlier = runs.current().pendingCommand();
        if (earlier != null && ran(key, earlier)) {
            finish(key, earlier, next);
            return;
        }
        if (commands.isEmpty()) {
            runs.advance(runs.current().at(next), Optional.empty());
            return;
        }
        String id = UUID.randomUUID().toString();
        UNSTORED_OUTCOMES.put(id, false);
        try {
            List<String> sql = SettingErrors.attribute(
                    key,
                    () -> commands.stream()
                            .map(command -> command.bind(runs.current().parameters(), database.dialect()))
                            .toList());
            runs.write(runs.current().withPendingCommand(id), event("action-started", key, id))
                    .awaitStored();
            database.retrying(() -> send(key, id, sql, lastCheck));
        } catch (InDoubt | CancellationException e) {
            throw e;
        } catch (RuntimeException e) {
            runs.write(runs.current().withPendingCommand(null), event("action-refused", key, id));
            UNSTORED_OUTCOMES.remove(id);
            throw e;
        }
        finish(key, id, next);
    }

    private boolean send(String key, String id, List<String> sql, Runnable lastCheck) {
        lastCheck.run();
        if (!UNSTORED_OUTCOMES.remove(id, false)) {
            throw new CancellationException("A replacement task has taken the command over");
        }
        try {
            SettingErrors.attribute(key, () -> {
                database.command(sql);
                return true;
            });
        } catch (DatabaseException e) {
            if (e.mayHaveRun()) {
                throw new InDoubt(key, id, e.getMessage() + ".");
            }
            UNSTORED_OUTCOMES.put(id, false);
            throw e;
        }
        UNSTORED_OUTCOMES.put(id, true);
        return true;
    }

    private boolean ran(String key, String id) {
        return Optional.ofNullable(settings.resolved().get(id))
                .or(() -> unstoredOutcome(id))
                .orElseThrow(() -> new InDoubt(key, id, "no outcome was stored after it was begun."));
    }

    /** Removing a "not run" entry takes the command over: the earlier task, if still alive, can no longer send it. */
    private static Optional<Boolean> unstoredOutcome(String id) {
        return UNSTORED_OUTCOMES.remove(id, false)
                ? Optional.of(false)
                : Optional.ofNullable(UNSTORED_OUTCOMES.get(id)).filter(ran -> ran);
    }

    private void finish(String key, String id, Run.Step next) throws InterruptedException {
        runs.write(runs.current().at(next), event("action-finished", key, id));
        UNSTORED_OUTCOMES.remove(id);
    }

    private StatusEvent event(String event, String key, String id) {
        return new StatusEvent(event, id, Map.of("run", runs.current().id(), "setting", key));
    }
}
