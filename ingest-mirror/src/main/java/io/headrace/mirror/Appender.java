package io.headrace.mirror;

import io.headrace.ingest.IngestionResult;
import io.headrace.mirror.ledger.Change;
import io.headrace.mirror.ledger.Stamp;
import io.headrace.mirror.row.Row;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Sends the rows of a stream that only appends. It has no ledger, so nothing waits. */
public final class Appender {
    private final Mirror mirror;
    private final Output output;
    private final Supplier<Stamp> stamp;

    Appender(Mirror mirror, Output output, Supplier<Stamp> stamp) {
        this.mirror = mirror;
        this.output = output;
        this.stamp = stamp;
    }

    /** See {@link Output#shape()}. */
    public int shape() {
        return output.shape();
    }

    /** Not 0 if the topic is another than at the first start, and different for each. */
    public int topicMoved() {
        return stamp.get().topicsMoved();
    }

    /** Adds a row's record to a result. */
    public void add(IngestionResult.Builder result, long ownerId, Row row, Operation operation) {
        Send send = new Send(output, new Change(row.key(), row, row.hash(), false, null, 0), operation, Send.NOW);
        result.add(mirror.records().of(ownerId, List.of(send), Map.of()).get(0))
                .onWritten(mirror.topics().listener());
    }
}
