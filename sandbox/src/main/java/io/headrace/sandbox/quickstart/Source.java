package io.headrace.sandbox.quickstart;

import java.util.Map;

/**
 * What a tour reads.
 *
 * @param name the connector's name
 * @param stream the topic to show, without its prefix
 * @param size how many records a whole load has, or 0 if only the connector can tell
 * @param exampleChange settings, as JSON, that are worth trying on the running connector
 */
record Source(
        String name, String description, Map<String, String> config, String stream, long size, String exampleChange) {}
