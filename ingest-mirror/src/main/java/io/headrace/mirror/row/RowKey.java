package io.headrace.mirror.row;

import java.util.List;

/** What tells a row from the others of its owner: {@code Long} and {@code String} parts, without the owner's id. */
public record RowKey(List<Object> parts) implements Comparable<RowKey> {
    /** The key of a row that is alone under its owner, such as the owner itself. */
    public static final RowKey EMPTY = new RowKey(List.of());

    public RowKey {
        parts = List.copyOf(parts);
        for (Object part : parts) {
            if (!(part instanceof Long || part instanceof String)) {
                throw new IllegalArgumentException("A key part is a Long or a String, not " + part.getClass());
            }
        }
    }

    public static RowKey of(Object... parts) {
        return new RowKey(List.of(parts));
    }

    /** Stored offsets depend on this order. */
    @Override
    public int compareTo(RowKey other) {
        for (int i = 0; i < Math.min(parts.size(), other.parts.size()); i++) {
            int order = compareParts(parts.get(i), other.parts.get(i));
            if (order != 0) {
                return order;
            }
        }
        return parts.size() - other.parts.size();
    }

    private static int compareParts(Object left, Object right) {
        if (left instanceof Long number) {
            return right instanceof Long other ? number.compareTo(other) : -1;
        }
        return right instanceof String other ? ((String) left).compareTo(other) : 1;
    }
}
