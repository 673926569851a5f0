/**
 * What the rest of the connector uses to talk to Jira: the {@link io.headrace.jira.client.Jira} interface, requests,
 * paging and the ways a request can fail. The subpackages implement it, and each depends only on those before it:
 * {@code http}, {@code discovery}, {@code auth}, {@code connection}.
 */
package io.headrace.jira.client;
