package io.headrace.domain;

import java.time.Instant;
import java.util.Date;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** A row being filled. Start one with {@link Platform#row}. */
public final class DomainRow {
    private final Platform platform;
    private final Entity entity;
    private final Struct value;

    DomainRow(Platform platform, Entity entity, Struct value) {
        this.platform = platform;
        this.entity = entity;
        this.value = value;
    }

    /**
     * Fills a column outside the key. A foreign key takes the platform's own key of its target. Null and empty text
     * both leave the column null, so that a query needs one test for a missing value.
     */
    public DomainRow put(String name, @Nullable Object content) {
        Column column = Layout.of(entity).column(name);
        if (column == null || column.key()) {
            throw new IllegalArgumentException(entity.table() + " has no column " + name + " outside its key");
        }
        if (content == null || "".equals(content)) {
            return this;
        }
        Entity referenced = column.references();
        if (referenced != null) {
            value.put(name, platform.id(referenced, content));
        } else {
            value.put(name, content instanceof Instant instant ? Date.from(instant) : content);
        }
        return this;
    }

    public Struct key() {
        Struct key = new Struct(entity.keySchema());
        key.schema().fields().forEach(field -> key.put(field, value.get(field.name())));
        return key;
    }

    public Struct value() {
        return value;
    }
}
