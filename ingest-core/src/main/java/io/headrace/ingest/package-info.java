/** The job API: what a task registers, why a job runs, and the results that it emits. */
package io.headrace.ingest;
