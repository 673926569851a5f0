/**
 * Finds Jira's REST API behind the address that a user typed, and learns whether it is Cloud or Data Center.
 */
package io.headrace.jira.client.discovery;
