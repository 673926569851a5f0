/** Compact binary encodings, for the ledger and for rows that wait in memory. */
package io.headrace.mirror.codec;
