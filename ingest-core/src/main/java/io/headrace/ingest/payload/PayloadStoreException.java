package io.headrace.ingest.payload;

import org.apache.kafka.connect.errors.ConnectException;

/** A payload could not be kept, through no fault of its source: the store or the temporary folder refused it. */
public final class PayloadStoreException extends ConnectException {
    private static final long serialVersionUID = 1;

    public PayloadStoreException(String message, Throwable cause) {
        super(message, cause);
    }
}
