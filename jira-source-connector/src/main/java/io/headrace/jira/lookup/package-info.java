/**
 * Fetches and caches the short site lists that domain rows refer to, such as statuses.
 */
package io.headrace.jira.lookup;
