/**
 * Reads text, numbers, times and arrays from Jira's JSON, in each form that Jira has written them.
 */
package io.headrace.jira.json;
