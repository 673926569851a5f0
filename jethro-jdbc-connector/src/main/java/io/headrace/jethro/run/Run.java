package io.headrace.jethro.run;

import io.headrace.ingest.Firing;
import io.headrace.ingest.IngestionRequest;
import io.headrace.ingest.Parameters;
import io.headrace.jethro.lineage.Lineage;
import io.headrace.jethro.split.ImportSettings;
import io.headrace.jethro.split.Plan;
import io.headrace.jethro.split.Watermark;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The stored state of the latest run. Only the coordinator writes it.
 *
 * @param watermark where incremental runs have got to; it outlives the run
 */
record Run(
        Identity identity,
        Step step,
        Import imported,
        Trouble trouble,
        @Nullable Watermark watermark) {
    enum Step {
        ACTION,
        READ,
        AFTER_SUCCESS,
        AFTER_FAILURE,
        REPORT,
        ENDED
    }

    /** @param attempt counts restarts after a failure */
    record Identity(String id, String firing, String parameters, int attempt) {}

    /** @param rows by split, once all have ended */
    record Import(@Nullable Plan plan, @Nullable Lineage lineage, Map<String, Long> rows) {
        static final Import NONE = new Import(null, null, Map.of());
    }

    /**
     * @param command the id of this step's command, from before it is sent until its outcome is known
     * @param triggerId the value of {@code trigger.id} at the failure; another one gives the run up
     */
    record Trouble(@Nullable String command, @Nullable String failure, String triggerId) {
        static final Trouble NONE = new Trouble(null, null, "");
    }

    /** The id follows from the firing, so splits stored under it still count if this state was lost in a crash. */
    static Run begin(String connector, IngestionRequest request, @Nullable Watermark watermark) {
        Firing firing = request.firing();
        String id = ImportSettings.digest(List.of(connector, firing.id(), firing.time()));
        return new Run(
                new Identity(id, firing.id(), request.parameters().toText(), 1),
                Step.ACTION,
                Import.NONE,
                Trouble.NONE,
                watermark);
    }

    String id() {
        return identity.id();
    }

    Parameters parameters() {
        return Parameters.parse(identity.parameters());
    }

    boolean failed() {
        return trouble.failure() != null;
    }

    long totalRows() {
        return imported.rows().values().stream().mapToLong(Long::longValue).sum();
    }

    Run at(Step next) {
        return new Run(identity, next, imported, trouble, watermark).sending(null);
    }

    Run with(Import progress) {
        return new Run(identity, step, progress, trouble, watermark);
    }

    Run sending(@Nullable String command) {
        return new Run(
                identity, step, imported, new Trouble(command, trouble.failure(), trouble.triggerId()), watermark);
    }

    Run failing(String message, String triggerId) {
        return new Run(identity, step, imported, new Trouble(trouble.command(), message, triggerId), watermark);
    }

    /** Corrected parameters apply until a plan depends on them. */
    Run retried(Parameters corrected) {
        String parameters = imported.plan() == null ? corrected.toText() : identity.parameters();
        var next = new Identity(identity.id(), identity.firing(), parameters, identity.attempt() + 1);
        return new Run(next, step, imported, new Trouble(trouble.command(), null, ""), watermark);
    }

    /** Keeps only what later runs need, as every task reads this state while it waits. */
    Run ended() {
        Plan plan = imported.plan();
        return new Run(
                        identity,
                        Step.ENDED,
                        Import.NONE,
                        trouble,
                        plan == null || failed() ? watermark : plan.watermark())
                .sending(null);
    }
}
