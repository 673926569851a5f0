/** What a custom field is: its kind, how it is recognised, and how the odd ones write their values. */
package io.headrace.jira.field;
