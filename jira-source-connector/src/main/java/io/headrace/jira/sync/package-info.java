/** Feeds issues to the mirror: when to look, what to fetch, and evidence of deletion. */
package io.headrace.jira.sync;
