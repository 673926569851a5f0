package io.headrace.ingest.payload;

import java.io.Closeable;
import java.io.IOException;

/** One stage of a pipeline that items are pushed through, in flat memory. {@link Steps} has the ready-made ones. */
@FunctionalInterface
public interface Step<T> extends Closeable {
    void accept(T item) throws IOException, InterruptedException;

    /** Hands on whatever is held back. More items may follow. */
    default void flush() throws IOException, InterruptedException {}

    /** Discards whatever is held back, so that a failed job never emits half a chunk. */
    @Override
    default void close() throws IOException {}
}
