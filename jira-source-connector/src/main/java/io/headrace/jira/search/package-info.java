/**
 * Lists issues and reads them whole, with one interface for Cloud and Data Center.
 */
package io.headrace.jira.search;
