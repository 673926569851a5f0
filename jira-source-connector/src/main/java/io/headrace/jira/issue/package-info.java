/**
 * Converts one issue's JSON into its record and the rows that it owns. Thread-safe, and makes no requests. Start at
 * {@link io.headrace.jira.issue.Families}.
 */
package io.headrace.jira.issue;
