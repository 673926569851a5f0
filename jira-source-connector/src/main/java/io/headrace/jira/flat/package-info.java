/** The forms that rows take for databases: scalar columns with plain names, and deletions as rows. */
package io.headrace.jira.flat;
