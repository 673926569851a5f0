/** A metric is a value that any module can declare. A task publishes those it sets over JMX. */
package io.headrace.ingest.metrics;
