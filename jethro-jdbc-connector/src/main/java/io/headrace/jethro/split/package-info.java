/** Divides a query's rows into ranges of one column, and reads each range so that it can resume. */
package io.headrace.jethro.split;
