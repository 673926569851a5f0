package io.headrace.jethro.run;

import io.headrace.ingest.JobContext;
import io.headrace.ingest.StatusEvent;
import io.headrace.jethro.lineage.Lineage;
import io.headrace.jethro.lineage.LineageEndpoint;
import io.headrace.jethro.lineage.RunEvents;
import io.headrace.jethro.split.StableId;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Reports the start and end of each run to the status topic and the lineage endpoint. */
final class RunReporter {
    private final JobContext context;
    private final String dataSet;
    private final RunEvents events;
    private final Optional<LineageEndpoint> endpoint;
    private Instant startedAt = Instant.EPOCH;
    private boolean lineageStarted;

    RunReporter(RunSettings settings, JobContext context) {
        this.context = context;
        dataSet = settings.output().referenceName();
        events = new RunEvents(
                settings.connector(),
                settings.connection().url().datasetNames(settings.connection().username()),
                dataSet,
                settings.lineage().kafkaNamespace(),
                settings.output().topic());
        endpoint = LineageEndpoint.of(settings.lineage());
    }

    StatusEvent started(Run run, boolean resumed) {
        startedAt = context.clock().instant();
        lineageStarted = false;
        return new StatusEvent(resumed ? "run-resumed" : "run-started", run.id(), details(run));
    }

    /** Sent once the columns are known, which is only after the action: it may create the table. */
    void lineageKnown(Run run) throws InterruptedException {
        if (!lineageStarted) {
            send(run, "START", events.started(lineageId(run), startedAt, lineage(run)));
            lineageStarted = true;
        }
    }

    /** Sends the last lineage event, and gives the status event that goes with the run's last state. */
    StatusEvent ended(Run run) throws InterruptedException {
        lineageKnown(run);
        Instant now = context.clock().instant();
        Map<String, String> details = details(run);
        details.put("rows", Long.toString(run.totalRows()));
        run.imported().rows().forEach((split, rows) -> details.put("rows." + split, rows.toString()));
        Run.Failure failure = run.failure();
        details.put("outcome", failure == null ? "success" : "failure");
        if (failure == null) {
            send(run, "COMPLETE", events.completed(lineageId(run), now, lineage(run), run.totalRows()));
        } else {
            details.put("error", failure.message());
            send(run, "FAIL", events.failed(lineageId(run), now, lineage(run), failure.message()));
        }
        return new StatusEvent("run-finished", run.id(), details);
    }

    private void send(Run run, String type, String json) throws InterruptedException {
        context.report(new StatusEvent("openlineage", lineageId(run) + "/" + type, Map.of("json", json)));
        endpoint.ifPresent(target -> target.post(json));
    }

    private Map<String, String> details(Run run) {
        return new HashMap<>(Map.of(
                "run",
                run.id(),
                "dataSet",
                dataSet,
                "firing",
                run.identity().firing(),
                "attempt",
                Integer.toString(run.identity().attempt())));
    }

    private static Lineage lineage(Run run) {
        return Objects.requireNonNullElse(run.imported().lineage(), Lineage.NONE);
    }

    /** OpenLineage allows no event after FAIL, so each later attempt gets a run id of its own. */
    private static String lineageId(Run run) {
        int attempt = run.identity().attempt();
        return attempt == 1 ? run.id() : StableId.of(run.id(), attempt);
    }
}
