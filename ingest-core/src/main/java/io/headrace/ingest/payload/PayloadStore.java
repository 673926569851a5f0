package io.headrace.ingest.payload;

import io.headrace.ingest.settings.InvalidSetting;
import io.headrace.ingest.settings.SettingGroup;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ServiceLoader;
import org.apache.kafka.common.config.AbstractConfig;

/** Keeps payloads. It is used by several threads at once. */
public interface PayloadStore extends AutoCloseable {
    /**
     * Stores content durably, whole or not at all. A name is made from the content's hash, so storing it twice
     * is harmless.
     *
     * @return where readers find the object
     * @throws IOException if a later attempt may succeed; any other exception is not retried
     */
    URI put(String name, Content content, String contentType) throws IOException;

    /**
     * Finds out within seconds whether {@link #put} would be refused, leaving nothing in the store and needing no other
     * permission. It throws what {@code put} would. By default it finds nothing.
     */
    default void check() throws IOException {}

    @Override
    default void close() {}

    /** The bytes to store, which can be read any number of times until {@link #put} returns. */
    interface Content {
        long size() throws IOException;

        InputStream open();
    }

    /** Opens the stores of one URI scheme. Implementations are found by {@link ServiceLoader}. */
    interface Provider {
        String scheme();

        /** Adds the store's own settings, whose names start with {@code payload.}. */
        default void define(SettingGroup settings) {}

        /** Throws an {@link InvalidSetting} for a mistake in the store's settings. It opens and contacts nothing. */
        default void validate(URI location, AbstractConfig config) {}

        /** Opens a store without contacting it. */
        PayloadStore open(URI location, AbstractConfig config);
    }
}
