package io.headrace.ingest;

/** A bounded piece of work on one partition. Runs of one partition never overlap. */
@FunctionalInterface
public interface BatchJob {
    /**
     * Emits what the request asks for, which may be nothing, and returns. An exception fails the task; after a restart
     * the job gets the same firing again.
     */
    void run(IngestionRequest request, JobContext context) throws Exception;
}
