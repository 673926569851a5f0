/**
 * Builds JQL safely, and turns the user's choice of issues into a query that Jira has checked.
 */
package io.headrace.jira.jql;
