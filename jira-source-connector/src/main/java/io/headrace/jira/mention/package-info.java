/** Tells the one writer of a topic about the people and sprints that issues mention and that no list may show. */
package io.headrace.jira.mention;
