/**
 * Turns an issue's changelog into ordered, masked changes, and those into periods. Makes no requests.
 */
package io.headrace.jira.history;
