package io.headrace.jethro.run;

import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionRequest;
import io.headrace.ingest.Parameters;
import io.headrace.jethro.lineage.Lineage;
import io.headrace.jethro.split.Plan;
import io.headrace.jethro.split.StableId;
import io.headrace.jethro.split.Watermark;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The stored state of the latest run. Only the coordinator writes it.
 *
 * @param pendingCommand the id of this step's command, from before it is sent until its outcome is known
 * @param watermark where incremental runs have got to; each run hands it on to the next
 */
record Run(
        Identity identity,
        Step step,
        Import imported,
        @Nullable String pendingCommand,
        @Nullable Failure failure,
        @Nullable Watermark watermark) {
    enum Step {
        ACTION,
        READ,
        AFTER_SUCCESS,
        AFTER_FAILURE,
        REPORT,
        ENDED
    }

    /** @param attempt starts at 1, and grows with each restart after a failure */
    record Identity(String id, String firing, String parameters, int attempt) {}

    /**
     * @param rows how many each split has read; empty until all splits have ended
     * @param digest the sum of those rows' hashes, if they were hashed
     * @param snapshot the id of the snapshot in which splits start
     */
    record Import(
            @Nullable Plan plan,
            @Nullable Lineage lineage,
            Map<String, Long> rows,
            @Nullable Long digest,
            @Nullable String snapshot) {
        static final Import NONE = new Import(null, null, Map.of());

        Import(@Nullable Plan plan, @Nullable Lineage lineage, Map<String, Long> rows) {
            this(plan, lineage, rows, null, null);
        }
    }

    /** @param triggerId the value of {@code trigger.id} at the failure; setting another one abandons the run */
    record Failure(String message, String triggerId) {}

    /** The id is derived from the firing, so that stored splits still count if a crash lost the run's own offset. */
    static Run begin(String connector, IngestionRequest request, @Nullable Watermark watermark) {
        Firing firing = request.firing();
        String id = StableId.of(connector, firing.id(), firing.time());
        var identity = new Identity(id, firing.id(), request.parameters().toText(), 1);
        return new Run(identity, Step.ACTION, Import.NONE, null, null, watermark);
    }

    String id() {
        return identity.id();
    }

    Parameters parameters() {
        return Parameters.parse(identity.parameters());
    }

    boolean failed() {
        return failure != null;
    }

    long totalRows() {
        return imported.rows().values().stream().mapToLong(Long::longValue).sum();
    }

    Run at(Step next) {
        return new Run(identity, next, imported, null, failure, watermark);
    }

    Run with(Import progress) {
        return new Run(identity, step, progress, pendingCommand, failure, watermark);
    }

    Run withPendingCommand(@Nullable String command) {
        return new Run(identity, step, imported, command, failure, watermark);
    }

    Run withFailure(String message, String triggerId) {
        return new Run(identity, step, imported, pendingCommand, new Failure(message, triggerId), watermark);
    }

    /** The next attempt. It takes corrected parameters, unless a plan was already made from the old ones. */
    Run retried(Parameters corrected) {
        String parameters = imported.plan() == null ? corrected.toText() : identity.parameters();
        var next = new Identity(identity.id(), identity.firing(), parameters, identity.attempt() + 1);
        return new Run(next, step, imported, pendingCommand, null, watermark);
    }

    /** Drops what later runs do not need, because idle tasks keep reading this state. */
    Run ended() {
        Plan plan = imported.plan();
        Watermark reached = watermark;
        if (plan != null && !failed()) {
            Watermark planned = plan.watermark();
            reached = planned == null ? null : planned.replacingIn(watermark);
        }
        return new Run(identity, Step.ENDED, Import.NONE, null, failure, reached);
    }
}
