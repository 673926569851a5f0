package io.headrace.jethro.run;

import static java.util.Objects.requireNonNull;

import io.headrace.ingest.IngestionResult;
import io.headrace.ingest.JobContext;
import io.headrace.ingest.Receipt;
import io.headrace.ingest.StatusEvent;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The latest run: read from the offsets once, then written through to them and shown to the readers. */
final class Journal {
    private final JobContext context;
    private final Noticeboard board;
    private @Nullable Run run;

    Journal(JobContext context, Noticeboard board) {
        this.context = context;
        this.board = board;
    }

    Optional<Run> latest() {
        if (run == null) {
            run = RunOffset.CODEC.decode(context.storedOffset(RunOffset.KEY)).orElse(null);
        }
        return Optional.ofNullable(run);
    }

    Run run() {
        return requireNonNull(run);
    }

    Receipt write(Run next) throws InterruptedException {
        return write(next, IngestionResult.under(RunOffset.KEY));
    }

    Receipt write(Run next, StatusEvent event) throws InterruptedException {
        return write(next, IngestionResult.under(RunOffset.KEY).announcing(event));
    }

    /** For a step that changes nothing outside. Until there is a plan for readers to see, it does not wait for Kafka. */
    void note(Run next, Optional<StatusEvent> event) throws InterruptedException {
        IngestionResult.Builder result = IngestionResult.under(RunOffset.KEY);
        event.ifPresent(result::announcing);
        if (next.imported().plan() == null) {
            emit(next, result);
        } else {
            write(next, result);
        }
    }

    private Receipt write(Run next, IngestionResult.Builder result) throws InterruptedException {
        Receipt receipt = emit(next, result);
        receipt.awaitAcknowledged();
        board.post(RunOffset.KEY, next);
        return receipt;
    }

    private Receipt emit(Run next, IngestionResult.Builder result) throws InterruptedException {
        Receipt receipt = context.emit(result.reaching(RunOffset.CODEC.encode(next)));
        run = next;
        return receipt;
    }
}
