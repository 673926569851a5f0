/**
 * Sends requests to Jira: limits on their number and rate, retries, proxy and TLS, the checks of a reply, and Jira's
 * clock as replies show it. It does not know how to sign in.
 */
package io.headrace.jira.client.http;
