/** Traces a query's columns to their tables, and reports runs as OpenLineage events. */
package io.headrace.jethro.lineage;
