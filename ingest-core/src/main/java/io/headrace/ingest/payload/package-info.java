/** Keeps content that is too large for Kafka in a store, and sends a pointer to it. */
package io.headrace.ingest.payload;
