package io.headrace.jethro.split;

import java.util.Set;

/**
 * What a watermark depends on beside the import's own settings.
 *
 * @param id of the database: its server, name, schema or file
 * @param triggerParameters those that the trigger query sets, and not the user
 */
public record RowSource(String id, Set<String> triggerParameters) {}
