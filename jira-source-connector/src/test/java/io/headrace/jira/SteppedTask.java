package io.headrace.jira;

import io.headrace.ingest.Firing;
import io.headrace.ingest.metrics.Metrics;
import io.headrace.testkit.WorkerTask;

/** One task of a {@link SteppedConnect}, with the connector's jobs by name. Only {@link #commit} and {@link #drain} flush. */
public record SteppedTask(WorkerTask task) {
    static final String POLL = "issues-live";
    static final String SLOW = "issues-slow";
    static final String COUNT = "issues-count";
    static final String LOOK_BACK = "issues-look-back";
    static final String LAST_DAY = "issues-last-day";
    static final String RETRIES = "issues-retries";
    static final String LOAD = "issues-load";
    static final String CATALOGUE_OWED = "catalogue-owed";
    static final String MIRROR = "mirror";

    public boolean isSetUp() {
        return task.isSetUp();
    }

    public Metrics metrics() {
        return task.metrics();
    }

    /** A poll, and the slow issues that it leaves to be read apart. */
    public void poll() {
        task.step(POLL);
        deadlines();
        task.step(SLOW);
        task.step(COUNT);
    }

    /** Reads the issues that have an SLA due. */
    public void deadlines() {
        task.step("issues-due");
        task.step("issues-overdue");
    }

    public void lookBack() {
        task.step(LOOK_BACK);
        task.step(LAST_DAY);
        task.step(RETRIES);
        task.step(LOAD);
    }

    /** The catalogue's round at the task's start. */
    public void firstRound() {
        task.startBatches();
    }

    /** A later round of the catalogue. */
    public void round() {
        task.runIntervals();
        task.step(CATALOGUE_OWED);
    }

    /** Removes the catalogue's rows of the issues that were missed. */
    public void departures() {
        task.step("catalogue-departures");
    }

    /** Sends the rows whose checkpoint is stored, and looks for topics that were made anew. */
    public void mirror() {
        task.step(MIRROR);
    }

    public void fire(String partition, Firing firing) {
        task.fire(partition, firing);
    }

    public void commit() {
        task.flush();
    }

    /** Flushes as often as it takes for every waiting row to be sent. */
    public void drain() {
        task.drain(MIRROR);
    }
}
