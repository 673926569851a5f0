/** {@code mode=mirror}: each run reads the whole query, and sends the rows that differ and tombstones for those that went. */
package io.headrace.jethro.mirror;
