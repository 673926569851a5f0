/** Jira's own sprint reports, of which only those that can have changed are read in a round. */
package io.headrace.jira.report;
