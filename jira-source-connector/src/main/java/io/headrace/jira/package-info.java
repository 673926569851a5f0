/** The Jira connector's entry classes, and the wiring of a task's jobs. */
package io.headrace.jira;
