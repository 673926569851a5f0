/** Runs a bounded number of steps at once, and lets the stop of a task travel through them. */
package io.headrace.ingest.parallel;
