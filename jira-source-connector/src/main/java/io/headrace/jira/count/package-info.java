/**
 * Notices within a poll that issues have gone or come: it compares Jira's count with what was last listed, and bisects
 * to find where they differ. What it finds are hints, which still need evidence. Start at {@link
 * io.headrace.jira.count.CountWatch}.
 */
package io.headrace.jira.count;
