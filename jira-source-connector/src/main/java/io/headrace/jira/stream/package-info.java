/** Choosing streams and naming their topics. */
package io.headrace.jira.stream;
