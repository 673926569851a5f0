/** Runs a task's jobs: their threads, their queue and when each is due. Not API: only {@code ingest.connect} uses it. */
package io.headrace.ingest.runtime;
