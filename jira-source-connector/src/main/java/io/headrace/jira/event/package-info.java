/** Turns an issue's creation, history, comments and deletion into the stream {@code issue_events}. */
package io.headrace.jira.event;
