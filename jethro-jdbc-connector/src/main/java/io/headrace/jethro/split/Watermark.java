package io.headrace.jethro.split;

import org.jspecify.annotations.Nullable;

/**
 * How far incremental runs have read.
 *
 * @param highest the SQL literal of the highest value read; null if the column had no value yet
 * @param ties how many rows had that value, by which a later run notices that more have come
 */
public record Watermark(String column, @Nullable String highest, long ties) {}
