package io.headrace.jethro.split;

import io.headrace.jethro.sql.Select;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recognises rows that an earlier run sent. Of equal rows, it recognises only as many as were sent. */
final class RowHashes {

    private static final int CHARACTERS = 11;

    /** A column made from the clock, a time parameter or chance differs at each run, though its row is the same. */
    private static final Pattern UNSTEADY = Pattern.compile(
            "(?i)'\\d{4}-\\d\\d-\\d\\d|\\b(?:current_(?:date|time|timestamp)|localtime(?:stamp)?|sys(?:date|timestamp))\\b"
                    + "|\\b(?:now|age|rand|random|newid|\\w*uuid|get(?:utc)?date|\\w+_timestamp)\\s*\\(");

    private final Map<String, Integer> unmatched = new HashMap<>();
    private final BitSet unsteady = new BitSet();

    private final List<String> hidden;
    private final int width;

    RowHashes(DescribedQuery query, String sent) {
        for (int at = 0; at < sent.length(); at += CHARACTERS) {
            unmatched.merge(sent.substring(at, at + CHARACTERS), 1, Integer::sum);
        }
        int columns = query.columns().size();
        for (int i = 0; i < columns; i++) {
            Optional<String> expression = query.select()
                    .expressionAt(i, columns, query.columns().get(i).label(), "");
            unsteady.set(i, expression.filter(UNSTEADY.asPredicate()).isPresent());
        }
        List<DescribedQuery.NamedColumn> named = Stream.concat(
                        query.incrementalColumn().stream(), query.splitColumn().stream())
                .toList();
        named.forEach(column -> column.output().ifPresent(unsteady::clear));
        hidden = named.stream()
                .filter(column -> column.output().isEmpty())
                .map(DescribedQuery.NamedColumn::expression)
                .distinct()
                .toList();
        width = columns + hidden.size();
    }

    /** Adds the incremental and split columns where the result lacks them: they tell apart rows that look alike. */
    Select selectedIn(Select rows) {
        Select all = rows;
        for (int i = 0; i < hidden.size(); i++) {
            all = all.alsoSelecting(hidden.get(i) + " AS headrace_hashed_" + i);
        }
        return all;
    }

    String of(@Nullable Object[] row) {
        @Nullable Object[] steady = row.clone();
        unsteady.stream().forEach(column -> steady[column] = null);
        ByteBuffer hash = ByteBuffer.allocate(Long.BYTES).putLong(RowDigest.of(steady, width));
        return Base64.getEncoder().withoutPadding().encodeToString(hash.array());
    }

    /** Whether the row was sent. Ask once for each row of a result. */
    boolean wasSent(@Nullable Object[] row) {
        return !unmatched.isEmpty() && wasSent(of(row));
    }

    boolean wasSent(String hash) {
        boolean sent = unmatched.containsKey(hash);
        unmatched.computeIfPresent(hash, (same, left) -> left == 1 ? null : left - 1);
        return sent;
    }
}
