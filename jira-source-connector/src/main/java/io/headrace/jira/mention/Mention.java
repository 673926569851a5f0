package io.headrace.jira.mention;

/**
 * Where a row can be found.
 *
 * @param issueId an issue that mentioned it
 * @param hash the row's hash then
 * @param sent whether release 0.1.0 sent that very row together with the issue
 */
public record Mention(long issueId, int hash, boolean sent) {}
