package io.headrace.domain;

import java.util.List;
import java.util.Locale;
import org.apache.kafka.connect.data.Struct;

/**
 * One connection to one platform, and the id rule: {@code <plugin>:<Platform><Entity>:<connection>:<key>...}. An id
 * needs nothing but the platform's own key, so foreign keys take no look-up.
 */
public final class Platform {
    private final String prefix;
    private final long connection;

    /**
     * @param name capitalised, as in {@code Github}
     * @param connection tells two installations of the platform apart
     */
    public Platform(String name, long connection) {
        this.prefix = name.toLowerCase(Locale.ROOT) + ':' + name;
        this.connection = connection;
    }

    /** Key parts are not escaped, as in DevLake, so an id is for comparing and not for parsing. */
    public String id(Entity entity, Object... key) {
        StringBuilder id = new StringBuilder(64)
                .append(prefix)
                .append(entity.noun())
                .append(':')
                .append(connection);
        for (Object part : key) {
            id.append(':').append(part);
        }
        return id.toString();
    }

    /**
     * Starts a row, with its base and key columns filled.
     *
     * @param key the platform's own key: any parts for an entity keyed by {@code id}, else one for each key column
     */
    public DomainRow row(Entity entity, Origin origin, Object... key) {
        Struct value = keyed(entity, key);
        origin.writeTo(value);
        return new DomainRow(this, entity, value);
    }

    /** The Kafka key of the row that {@link #row} starts from the same parts. */
    public Struct key(Entity entity, Object... key) {
        return new DomainRow(this, entity, keyed(entity, key)).key();
    }

    /** A value with its id and key columns filled. */
    private Struct keyed(Entity entity, Object[] key) {
        Struct target = new Struct(entity.valueSchema()).put(Column.ID, id(entity, key));
        List<Column> columns = entity.keyColumns();
        if (keyedById(entity) && key.length > 0) {
            return target;
        }
        if (key.length != columns.size()) {
            throw new IllegalArgumentException("The key of %s is %s, but %d parts were given"
                    .formatted(
                            entity.table(), columns.stream().map(Column::name).toList(), key.length));
        }
        for (int i = 0; i < key.length; i++) {
            Entity referenced = columns.get(i).references();
            target.put(columns.get(i).name(), referenced == null ? key[i].toString() : id(referenced, key[i]));
        }
        return target;
    }

    private static boolean keyedById(Entity entity) {
        return entity.keyColumns().get(0).name().equals(Column.ID);
    }
}
