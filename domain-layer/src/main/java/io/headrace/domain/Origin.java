package io.headrace.domain;

import java.util.List;
import org.apache.kafka.connect.data.Struct;

/**
 * Points from a domain row to the record it was made from. It is three flat columns, so that any sink can store it.
 *
 * @param source the site or data set
 * @param stream the source's own name for this kind of record
 * @param key the record's key in that stream
 */
public record Origin(String source, String stream, String key) {
    private static final String SOURCE = "origin_source";
    private static final String STREAM = "origin_stream";
    private static final String KEY = "origin_key";

    static final List<String> COLUMNS = List.of(SOURCE, STREAM, KEY);

    void writeTo(Struct row) {
        row.put(SOURCE, source).put(STREAM, stream).put(KEY, key);
    }
}
