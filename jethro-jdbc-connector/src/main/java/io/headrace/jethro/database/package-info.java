/** JDBC: drivers, connections, timeouts, retries and column types, with the workarounds for Jethro's driver. */
package io.headrace.jethro.database;
