/** The metrics that only the Jira connector has. */
package io.headrace.jira.metrics;
