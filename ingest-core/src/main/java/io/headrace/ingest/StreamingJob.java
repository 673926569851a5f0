package io.headrace.ingest;

/** Endless work on one partition, on a thread of its own. */
@FunctionalInterface
public interface StreamingJob {
    /** Emits results until the thread is interrupted. An exception fails the task. */
    void stream(IngestionRequest request, JobContext context) throws Exception;
}
