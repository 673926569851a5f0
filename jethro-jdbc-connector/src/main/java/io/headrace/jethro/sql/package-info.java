/** Parses the SQL in settings, and writes statements and safe literals for each database. It opens no connection. */
package io.headrace.jethro.sql;
