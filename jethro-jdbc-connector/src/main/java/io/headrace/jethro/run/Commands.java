package io.headrace.jethro.run;

import io.headrace.ingest.StatusEvent;
import io.headrace.jethro.database.Blame;
import io.headrace.jethro.database.Database;
import io.headrace.jethro.database.DatabaseException;
import io.headrace.jethro.sql.SqlText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.connect.errors.ConnectException;

/**
 * Sends a step's commands at most once. Their id is stored before they are sent, so an id with no outcome means that
 * they may have run, and nothing goes on until someone knows.
 */
final class Commands {
    /** Whether commands ran, where a task of this worker knew but was stopped before it could store that. */
    private static final Map<String, Boolean> WITNESSED = new ConcurrentHashMap<>();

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
    private final Journal journal;

    Commands(ActionSettings settings, Database database, Journal journal) {
        this.settings = settings;
        this.database = database;
        this.journal = journal;
    }

    /**
     * Runs the commands unless they have run, and moves the run on.
     *
     * @param lastCheck runs just before they are sent, and refuses them by throwing
     */
    void perform(String key, List<SqlText> commands, Runnable lastCheck, Run.Step next) throws InterruptedException {
        String earlier = journal.run().pendingCommand();
        if (earlier != null && ran(key, earlier)) {
            finish(key, earlier, next);
            return;
        }
        if (commands.isEmpty()) {
            journal.note(journal.run().at(next), Optional.empty());
            return;
        }
        String id = UUID.randomUUID().toString();
        WITNESSED.put(id, false);
        try {
            List<String> sql = Blame.on(
                    key,
                    () -> commands.stream()
                            .map(command -> command.bind(journal.run().parameters(), database.dialect()))
                            .toList());
            journal.write(journal.run().withPendingCommand(id), event("action-started", key, id))
                    .awaitStored();
            database.retrying(() -> send(key, id, sql, lastCheck));
        } catch (InDoubt | CancellationException e) {
            throw e;
        } catch (RuntimeException e) {
            journal.write(journal.run().withPendingCommand(null), event("action-refused", key, id));
            WITNESSED.remove(id);
            throw e;
        }
        finish(key, id, next);
    }

    private boolean send(String key, String id, List<String> sql, Runnable lastCheck) {
        lastCheck.run();
        if (!WITNESSED.remove(id, false)) {
            throw new CancellationException("A replacement task has taken the command over");
        }
        try {
            Blame.on(key, () -> {
                database.command(sql);
                return true;
            });
        } catch (DatabaseException e) {
            if (e.mayHaveRun()) {
                throw new InDoubt(key, id, e.getMessage() + ".");
            }
            WITNESSED.put(id, false);
            throw e;
        }
        WITNESSED.put(id, true);
        return true;
    }

    private boolean ran(String key, String id) {
        return Optional.ofNullable(settings.resolved().get(id))
                .or(() -> witnessed(id))
                .orElseThrow(() -> new InDoubt(key, id, "no outcome was stored after it was begun."));
    }

    /** Taking "not run" off the list also stops its task from sending the command, should that still be alive. */
    private static Optional<Boolean> witnessed(String id) {
        return WITNESSED.remove(id, false)
                ? Optional.of(false)
                : Optional.ofNullable(WITNESSED.get(id)).filter(ran -> ran);
    }

    private void finish(String key, String id, Run.Step next) throws InterruptedException {
        journal.write(journal.run().at(next), event("action-finished", key, id));
        WITNESSED.remove(id);
    }

    private StatusEvent event(String event, String key, String id) {
        return new StatusEvent(event, id, Map.of("run", journal.run().id(), "setting", key));
    }
}
