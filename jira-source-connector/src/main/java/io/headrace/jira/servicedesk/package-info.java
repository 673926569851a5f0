/** Service Management's SLAs and approvals, from an issue's fields, and the reading of an issue when an SLA is due. */
package io.headrace.jira.servicedesk;
