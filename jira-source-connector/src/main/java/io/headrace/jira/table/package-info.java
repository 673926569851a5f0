/**
 * The column language. A {@link io.headrace.jira.table.Table} declares where Jira keeps each value and what it says about
 * people. The schema, the rows, their hashes and the manual all follow from that.
 */
package io.headrace.jira.table;
