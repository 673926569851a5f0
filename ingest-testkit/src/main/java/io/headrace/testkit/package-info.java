/** Runs a connector's jobs one step at a time, with topics and offsets in memory. Start at {@link SteppedWorker}. */
package io.headrace.testkit;
