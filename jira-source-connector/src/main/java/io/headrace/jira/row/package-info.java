/** Turns Jira's JSON into typed rows: columns, keys, hashes, size bounds and privacy. Nothing here does I/O. */
package io.headrace.jira.row;
