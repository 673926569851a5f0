package io.headrace.jethro.split;

import org.jspecify.annotations.Nullable;

/**
 * How far incremental runs have read.
 *
 * @param fingerprint of the query, column, database and topic that it holds for
 * @param highest the SQL literal of the highest value read; null if the column had no value yet
 * @param ties how many rows had that value, by which a later run notices that more have come
 */
public record Watermark(String fingerprint, @Nullable String highest, long ties) {}
