/** Fills the domain layer's ticket tables from Jira. Start at {@link io.headrace.jira.domain.JiraDomain}. */
package io.headrace.jira.domain;
