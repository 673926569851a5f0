package io.headrace.jira.client.http;

import io.headrace.ingest.StatusEvent;

/** The task for which a client works. It can hold requests back, and it hears of outages. */
public interface Supervisor {
    Supervisor NONE = new Supervisor() {
        @Override
        public void awaitRunning() {}

        @Override
        public void report(StatusEvent event) {}
    };

    /** Blocks while the connector is paused. */
    void awaitRunning() throws InterruptedException;

    void report(StatusEvent event) throws InterruptedException;
}
