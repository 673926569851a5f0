/** What requests cost, and the one budget that paces them where Jira charges hourly points. */
package io.headrace.jira.client.budget;
