/** Turns rows into records: plain structs, rows of a domain table, or pointers to CSV files. */
package io.headrace.jethro.output;
