package io.headrace.jethro.output;

import io.headrace.ingest.IngestionRecord;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects rows until they are sent as records. Closing discards those not yet sent. */
public interface RowBatch extends Closeable {
    interface Receiver {
        void accept(List<IngestionRecord> records) throws InterruptedException;
    }

    /** Values past the result's own columns are ignored. */
    void add(@Nullable Object[] row) throws IOException, InterruptedException;

    /** It should be sent at the next place where the split can resume. */
    boolean isFull();

    /** It must be sent now. */
    boolean isOverfull();

    /** Calls the receiver once, even with no records, and starts afresh. */
    void sendTo(Receiver receiver) throws IOException, InterruptedException;
}
