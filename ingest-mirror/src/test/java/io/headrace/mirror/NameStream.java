package io.headrace.mirror;

import io.headrace.mirror.row.Row;
import io.headrace.mirror.row.RowKey;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;

/** Rows of an id and a name, sent to the topic that has the stream's name. No two owners share an id. */
record NameStream(String name) implements KeyedStream {
    private static final Schema KEY =
            SchemaBuilder.struct().field("id", Schema.STRING_SCHEMA).build();
    private static final Schema VALUE = SchemaBuilder.struct()
            .field("id", Schema.STRING_SCHEMA)
            .field("name", Schema.STRING_SCHEMA)
            .build();

    static Output output(String name) {
        return Output.of(new NameStream(name), name);
    }

    static Row row(String id, String name) {
        return Row.of(RowKey.of(id), new Struct(VALUE).put("id", id).put("name", name));
    }

    @Override
    public int shape() {
        return 1;
    }

    @Override
    public Struct key(long ownerId, RowKey key) {
        return new Struct(KEY).put("id", key.parts().get(0));
    }
}
