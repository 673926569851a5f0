package io.headrace.jira.stream;

import static java.util.Objects.requireNonNull;

import io.headrace.mirror.row.Row;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a row down to a size. The longest texts give way first, and then the longest lists.
 *
 * @param characters the most that a text keeps
 * @param elements the most that a list keeps
 */
record Truncation(int characters, int elements) {
    private static final String WARNING = "record:truncated";

    /** Names, keys and ids are no longer than this, and stay whole. */
    private static final int SHORT_TEXT = 255;

    static Row toFit(Row row, long maxBytes, UnaryOperator<Row> form) {
        int most = (int) Math.min(maxBytes, row.bytes());
        for (Truncation cut = new Truncation(Math.max(most, SHORT_TEXT), most); cut.elements > 0; cut = cut.tighter()) {
            Struct value = (Struct) requireNonNull(cut.apply(row.value()));
            Row shorter = form.apply(RowWarnings.add(Row.of(row.key(), value), List.of(WARNING)));
            if (shorter.bytes() <= maxBytes) {
                return shorter;
            }
        }
        return form.apply(row.stub(WARNING));
    }

    private Truncation tighter() {
        return characters > SHORT_TEXT
                ? new Truncation(Math.max(SHORT_TEXT, characters / 4 * 3), elements)
                : new Truncation(characters, elements / 2);
    }

    private @Nullable Object apply(@Nullable Object value) {
        if (value instanceof String text && text.length() > characters) {
            return text.substring(
                    0, Character.isHighSurrogate(text.charAt(characters - 1)) ? characters - 1 : characters);
        }
        if (value instanceof List<?> list) {
            return list.stream().limit(elements).map(this::apply).toList();
        }
        if (value instanceof Struct struct) {
            Struct copy = new Struct(struct.schema());
            struct.schema().fields().forEach(field -> copy.put(field, apply(struct.get(field))));
            return copy;
        }
        return value;
    }
}
