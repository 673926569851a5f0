/** An issue's links to the world outside Jira: its remote links, and the commits in its development panel. */
package io.headrace.jira.link;
