package io.headrace.testkit;

/** How a worker commits records and offsets, and what the connector knows of it. */
public enum DeliveryMode {
    /** Records go at once. Offsets follow at a flush, each key for itself. */
    AT_LEAST_ONCE,
    /** Records and offsets are committed together, and the connector's settings require it. */
    EXACTLY_ONCE,
    /** Records and offsets are committed together, but the connector cannot count on it. */
    UNDECLARED_EXACTLY_ONCE;

    public boolean isTransactional() {
        return this != AT_LEAST_ONCE;
    }
}
