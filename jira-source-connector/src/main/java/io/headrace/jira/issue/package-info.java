/** Converts one issue's JSON into its record and the rows that it owns. Pure and thread-safe. */
package io.headrace.jira.issue;
