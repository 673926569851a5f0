/**
 * The Jethro source connector and its task, and the validation of their settings. Start reading at
 * {@link io.headrace.jethro.run.RunJobs}.
 */
package io.headrace.jethro;
