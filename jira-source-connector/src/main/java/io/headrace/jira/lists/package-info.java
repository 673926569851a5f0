/**
 * Reads Jira's lists of things other than issues, such as projects, boards and users, in each of its paging styles.
 */
package io.headrace.jira.lists;
