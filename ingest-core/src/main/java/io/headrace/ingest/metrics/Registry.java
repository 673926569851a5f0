package io.headrace.ingest.metrics;

import java.util.function.DoubleSupplier;

/** Somewhere that shows metrics over JMX. */
interface Registry {
    /** Throws {@link IllegalArgumentException} if the name is taken. */
    void register(Series series, DoubleSupplier value);

    void close();
}
