package io.headrace.jira.catalogue;

import io.headrace.mirror.row.RowKey;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Stores some of a bucket's rows as one bit for each row, so that marking all of a full bucket still fits. */
final class RowSet {
    private RowSet() {}

    static String encode(Set<RowKey> some, Set<RowKey> all) {
        List<RowKey> order = inOrder(all);
        BitSet bits = new BitSet();
        IntStream.range(0, order.size())
                .filter(row -> some.contains(order.get(row)))
                .forEach(bits::set);
        return Base64.getEncoder().encodeToString(bits.toByteArray());
    }

    static Set<RowKey> decode(String text, Set<RowKey> all) {
        List<RowKey> order = inOrder(all);
        return BitSet.valueOf(Base64.getDecoder().decode(text)).stream()
                .mapToObj(order::get)
                .collect(Collectors.toSet());
    }

    private static List<RowKey> inOrder(Set<RowKey> keys) {
        return keys.stream().sorted().toList();
    }
}
